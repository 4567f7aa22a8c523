package dev.cordon.gateway.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.Story;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;

class NodeLinkTest {
  private static final String FIRST = "the-secret-of-the-first";
  private static final Map<String, String> URLS =
      Map.of("n1", "https://n1.test", "n2", "https://n2.test");

  @Test
  void aNodeIsGivenItsOwnSecretOrNone() throws NoSuchAlgorithmException {
    Run onFirst = Story.external().run();
    Dial dial = link(Map.of("n1", FIRST, "n2", "the-secret-of-the-second")).dial(onFirst, "files");

    assertThat(dial.secret()).isEqualTo(FIRST);
    assertThat(dial.toString()).doesNotContain(FIRST);
    assertThatThrownBy(() -> link(Map.of("n2", FIRST)).dial(onFirst, "files"))
        .hasMessageContaining("node-secrets.n1");
  }

  @Test
  void aWeakOrSharedSecretIsRefusedAtTheStart() {
    for (Map<String, String> secrets :
        List.of(Map.of("n1", "short"), Map.of("n1", FIRST, "n2", FIRST))) {
      assertThatThrownBy(() -> link(secrets)).hasMessageContaining("and no other node's");
    }
  }

  private static NodeLink link(Map<String, String> secrets) throws NoSuchAlgorithmException {
    return new NodeLink(URLS, secrets, SSLContext.getDefault());
  }
}
