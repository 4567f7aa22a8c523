package dev.cordon.platform.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.identity.Credentials;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionsTest {
  @TempDir Path home;
  private Instant now = Instant.parse("2026-01-01T00:00:00Z");
  private Sessions sessions;
  private String token;

  @BeforeEach
  void start() throws IOException {
    sessions = new Sessions(home.resolve("sessions"), new Credentials(home), () -> now);
    token = Files.readString(home.resolve("token")).strip();
  }

  @Test
  void aSessionOutlivesARestart() throws IOException {
    String secret = sessions.start(token).orElseThrow();

    start();
    assertThat(sessions.tokenOf(secret)).contains(token);
  }

  @Test
  void anUnknownTokenStartsNothing() throws IOException {
    assertThat(sessions.start("guess")).isEmpty();
    assertThat(sessions.tokenOf(token)).isEmpty();
  }

  @Test
  void aSessionEndsAtSignOutOrWithItsTime() throws IOException {
    String left = sessions.start(token).orElseThrow();
    String forgotten = sessions.start(token).orElseThrow();

    sessions.end(left);
    assertThat(sessions.tokenOf(left)).isEmpty();
    assertThat(sessions.tokenOf(forgotten)).isPresent();

    now = now.plus(Sessions.SESSION_LIFE);
    assertThat(sessions.tokenOf(forgotten)).isEmpty();
    sessions.start(token);
    assertThat(files()).hasSize(1);
  }

  @Test
  void aLinkWorksOnceBrieflyAndIsNoSession() throws IOException {
    String code = sessions.link(token);
    String late = sessions.link(token);

    assertThat(sessions.tokenOf(code)).isEmpty();
    assertThat(sessions.tokenOf(sessions.redeem(code).orElseThrow())).isPresent();
    assertThat(sessions.redeem(code)).isEmpty();
    now = now.plus(Sessions.LINK_LIFE);
    assertThat(sessions.redeem(late)).isEmpty();
  }

  @Test
  void theFolderHoldsNeitherTokenNorSecret() throws IOException {
    String secret = sessions.start(token).orElseThrow();
    Path file = files().get(0);

    assertThat(file + Files.readString(file)).doesNotContain(secret, token.substring(7));
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(home.resolve("sessions"))) {
      return files.toList();
    }
  }
}
