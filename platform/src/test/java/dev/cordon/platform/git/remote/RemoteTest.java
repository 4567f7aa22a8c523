package dev.cordon.platform.git.remote;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RemoteTest {
  @ParameterizedTest
  @CsvSource({
    "https://me:secret@Git.Example.com/acme/shop.git/?x=secret, https://git.example.com/acme/shop.git",
    "https://secret@git.example.com:8443/shop, https://git.example.com:8443/shop",
    "ssh://git:secret@git.example.com/shop, ssh://git@git.example.com/shop",
    "git@git.example.com:acme/shop.git, git@git.example.com:acme/shop.git",
    "file:///srv/shop/, /srv/shop"
  })
  void dropsEveryCredential(String written, String location) {
    assertThat(Remote.parse(written)).hasToString(location);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "shop",
        "ext::sh -c x",
        "git://git.example.com/shop",
        "-oProxyCommand=x:y",
        "host:--upload-pack=x",
        "https://git.example.com:99999/shop",
        "https://git.example.com/a/%2e%2E/b",
        "https://git.example.com/a/..%2fb"
      })
  void refusesWhatIsNotARepositorysPlace(String written) {
    assertThat(Remote.tryParse(written)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "https://git.example.com/acme/shop.git, ../lib.git, https://git.example.com/acme/lib.git",
    "https://git.example.com/acme/shop.git, ../../../../lib, https://git.example.com/lib",
    "git@git.example.com:acme/shop.git, ../lib.git, git@git.example.com:acme/lib.git",
    "/srv/shop, ./lib, /srv/shop/lib"
  })
  void resolvesASubmodulesUrl(String parent, String url, String location) {
    assertThat(Remote.parse(parent).resolve(url).orElseThrow()).hasToString(location);
  }

  @ParameterizedTest
  @CsvSource({
    "https://git.example.com:443/acme/shop.git, true",
    "https://git.example.com/acme.git/info/lfs, true",
    "https://git.example.com/acme-evil/shop, false",
    "https://git.example.com.evil.test/acme/shop, false",
    "https://git.example.com@evil.test/acme/shop, false",
    "https://git.example.com:8443/acme/shop, false",
    "http://git.example.com/acme/shop, false"
  })
  void aCredentialCoversOnlyItsOwnScope(String place, boolean covered) {
    Remote scope = Remote.parse("https://git.example.com/acme/");
    Access access =
        new Access(
            scope, "", Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());
    assertThat(access.covers(Remote.parse(place))).isEqualTo(covered);
  }
}
