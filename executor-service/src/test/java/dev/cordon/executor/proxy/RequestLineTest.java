package dev.cordon.executor.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.platform.network.Target;
import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpVersion;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RequestLineTest {
  private static RequestLine read(String uri) throws Refused {
    return RequestLine.toProxy(new DefaultHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.GET, uri));
  }

  @ParameterizedTest
  @CsvSource({
    "/@scope%2fname?a=%2F,/@scope/name",
    "//a;x=1/%62,/a/b",
    "/a+b%zz,/a+b%zz",
    "/a%5cb,/a/b"
  })
  void theUriGoesOnAsItCameAndThePathIsDecidedAsAServerReadsIt(String uri, String path)
      throws Refused {
    assertThat(read("http://A.test." + uri))
        .isEqualTo(new RequestLine(new Target("a.test", 80), false, uri, path));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://a.test/v1/../admin",
        "http://a.test/v1/%2e%2E/admin",
        "http://a.test/v1/%252e%252e/admin",
        "http://a.test/v1/..;/admin",
        "http://a.test/v1%2f..%5cadmin",
        "http://a.test/a%00",
        "http://a.test/a#/b",
        "http://a.test@b.test/",
        "http://2130706433/",
        "http://127.1/",
        "http://a.test:0/",
        "ftp://a.test/",
        "/a"
      })
  void whatCouldMeanTwoPlacesIsRefused(String uri) {
    assertThatThrownBy(() -> read(uri)).isInstanceOf(Refused.class);
  }
}
