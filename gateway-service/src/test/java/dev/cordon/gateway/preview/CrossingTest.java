package dev.cordon.gateway.preview;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CrossingTest {
  private static final String ORIGIN = "http://s3cret.localhost:7473";
  private final Crossing crossing = new Crossing(ORIGIN, "s3cret", 3000, "token"::equals);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Host | s3cret.localhost:7473 | localhost:3000",
        "Origin | http://s3cret.localhost:7473 | http://localhost:3000",
        "Origin | http://other.test | http://other.test",
        "Referer | http://s3cret.localhost:7473/a?b | http://localhost:3000/a?b",
        "X-Original-Host | S3CRET.localhost |",
        "X-Forwarded-Access-Token | of the team's proxy |",
        "Proxy-Authorization | Bearer x |",
        "Authorization | bearer  token |",
        "Authorization | Bearer cordon_of_another_server |",
        "Authorization | Basic bWU6dG9rZW4= |",
        "Authorization | Bearer the-apps-own | Bearer the-apps-own",
        "Cookie | a=1; cordon_session=x;__Host-cordon=y; t=token; b=2 | a=1; b=2",
        "Cookie | cordon_session=x |",
        "Upgrade | h2c |",
        "Connection | keep-alive | close"
      })
  void inward(String name, String sent, @Nullable String arrives) {
    HttpHeaders headers = new DefaultHttpHeaders().add(name, sent);
    crossing.inward(headers, false);
    assertThat(headers.get(name)).isEqualTo(arrives);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Location | http://localhost:3000/in?a | http://s3cret.localhost:7473/in?a",
        "Location | http://localhost:30001/ | http://localhost:30001/",
        "Set-Cookie | a=1;DOMAIN =localhost; Path=/; domain=x | a=1; Path=/",
        "Set-Cookie | cordon_session=forged |",
        "Clear-Site-Data | \"cookies\" |",
        "Referrer-Policy | unsafe-url | same-origin"
      })
  void outward(String name, String sent, @Nullable String arrives) {
    HttpHeaders headers = new DefaultHttpHeaders().add(name, sent);
    crossing.outward(headers, false);
    assertThat(headers.get(name)).isEqualTo(arrives);
  }

  @Test
  void aPagesOwnContentPolicyOnlyAddsToOurs() {
    HttpHeaders headers = new DefaultHttpHeaders().add("Content-Security-Policy", "connect-src *");
    crossing.outward(headers, false);
    assertThat(headers.getAll("Content-Security-Policy"))
        .hasSize(2)
        .last()
        .asString()
        .startsWith("connect-src 'self'");
  }
}
