package dev.cordon.platform.identity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.value.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TokensTest {
  private static final Caller ANN =
      new Caller("ann", Set.of(Role.reviewer), List.of("platform"), Optional.empty());

  @TempDir Path home;

  @Test
  void aTokenProvesItsHolderInEveryProcessUntilItIsRevoked() throws IOException {
    Credentials one = new Credentials(home);
    Credentials other = new Credentials(home);
    Tokens.Issued issued = one.tokens().create(ANN, Optional.empty(), "admin");
    assertThat(other.identify(issued.secret())).contains(ANN);
    assertThat(other.identify(issued.secret() + "0")).isEmpty();

    one.tokens().revoke(issued.token(), "first");

    assertThat(other.identify(issued.secret())).isEmpty();
    assertThat(other.objection(issued.secret())).contains("revoked");
    assertThat(one.tokens().revoke(issued.token(), "second").revokedBy()).contains("first");
  }

  @Test
  void aTokenEndsAtItsExpiry() throws IOException {
    Tokens.Issued issued =
        new Tokens(home, InstantSource.fixed(Instant.EPOCH))
            .create(ANN, Optional.of(Duration.ofMillis(2)), "admin");

    assertThat(issued.token().stateAt(Instant.ofEpochMilli(1))).isEqualTo(Token.State.active);
    assertThat(issued.token().stateAt(Instant.ofEpochMilli(2))).isEqualTo(Token.State.expired);
    assertThat(new Credentials(home).identify(issued.secret())).isEmpty();
  }

  @Test
  void noSecretIsStoredAndADamagedFileEndsItsTokenAlone() throws IOException {
    Credentials credentials = new Credentials(home);
    String damaged = credentials.tokens().create(ANN, Optional.empty(), "admin").secret();
    Tokens.Issued whole = credentials.tokens().create(ANN, Optional.empty(), "admin");
    Path file = home.resolve("tokens-v1/" + Digest.of(damaged).hex() + ".json");
    assertThat(Files.readString(file)).doesNotContain(damaged);

    Files.writeString(file, "{\"name\": \"ann\"");

    assertThat(credentials.identify(damaged)).isEmpty();
    assertThat(credentials.tokens().all()).containsExactly(whole.token());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{name: ann}|needs 'roles'",
        "{name: Ann, roles: admin}|not a name",
        "{name: 'service:review', roles: admin}|not a name",
        "{name: agent.r, roles: reviewer}|Cordon's own",
        "{name: cordon.tasks, roles: reviewer}|Cordon's own",
        "{name: ann, roles: reviewr}|reviewer",
        "{run: r, roles: [agent, reviewer]}|no other role",
        "{run: r, groups: platform}|no group",
        "{roles: agent}|run",
        "{name: ann, roles: admin, expires_in: 0s}|zero"
      })
  void anOrderThatIsNotClearIsRefused(String order, String advice) {
    assertThatThrownBy(() -> TokenOrder.read(Document.parse("order", order)))
        .isInstanceOf(InputError.class)
        .hasMessageContaining(advice);
  }
}
