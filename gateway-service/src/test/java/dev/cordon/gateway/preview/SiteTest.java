package dev.cordon.gateway.preview;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SiteTest {
  private static final String SECRET = "0123456789abcdef".repeat(2);
  private static final String API = "https://cordon.example.com";

  @Test
  void aUrlLeadsBackToItsSecret() {
    Site site = Site.parse("https://*.Previews.example.net", API);

    assertThat(site.urlOf(SECRET)).isEqualTo("https://" + SECRET + ".previews.example.net/");
    assertThat(site.secretIn(SECRET.toUpperCase(Locale.ROOT) + ".previews.example.net:443"))
        .contains(SECRET);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "localhost",
        "S",
        "a.S.localhost",
        "S.a.localhost",
        "S.localhost.test",
        "S0.localhost"
      })
  void noOtherHostNamesAPreview(String host) {
    assertThat(Site.onLoopback(1).secretIn(host.replace("S", SECRET))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"example.com", "cordon.example.com", "previews.cordon.example.com"})
  void aDomainAboveOrBelowTheApisIsRefused(String domain) {
    assertThatThrownBy(() -> Site.parse("https://*." + domain, API))
        .hasMessageContaining("cookies");
  }

  @ParameterizedTest
  @ValueSource(strings = {"https://example.net", "*.example.net", "https://*.example.net/path"})
  void aUrlWithoutAHostForEachPreviewIsRefused(String url) {
    assertThatThrownBy(() -> Site.parse(url, API)).hasMessageContaining("must read like");
  }
}
