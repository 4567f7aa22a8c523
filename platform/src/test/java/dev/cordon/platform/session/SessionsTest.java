package dev.cordon.platform.session;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.identity.Credentials;
import dev.cordon.platform.identity.Replicas;
import dev.cordon.platform.identity.Role;
import dev.cordon.platform.identity.Token;
import dev.cordon.platform.identity.Tokens;
import dev.cordon.schemas.avro.CredentialKind;
import java.io.IOException;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SessionsTest {
  private static final Caller ANN = Caller.of("ann", Role.reviewer);

  private final Replicas replicas = new Replicas();
  private final Tokens tokens = replicas.start();
  private final Sessions one = on(tokens);
  private final Sessions other = on(replicas.start());
  private Tokens.Issued token;

  @BeforeEach
  void start() throws IOException {
    token = tokens.create(CredentialKind.token, ANN, Optional.empty(), "admin");
  }

  @AfterEach
  void stop() {
    replicas.close();
  }

  @Test
  void aSessionHoldsOnEveryReplicaAndEndsWithItsToken() throws IOException {
    String secret = other.start(token.secret()).orElseThrow();

    assertThat(one.find(secret).map(Token::holder)).contains(ANN);
    tokens.revoke(token.token(), "admin");
    assertThat(one.find(secret)).isEmpty();
  }

  @Test
  void anAgentsSessionEndsWithTheTokenThatMadeItsToken() throws IOException {
    Tokens.Issued agent = tokens.derive(CredentialKind.token, ANN, Optional.empty(), token.token());
    String secret = one.start(agent.secret()).orElseThrow();
    assertThat(one.find(secret)).isPresent();

    tokens.revoke(token.token(), "admin");
    assertThat(one.find(secret)).isEmpty();
  }

  @Test
  void noSecretServesAsAnotherKind() throws IOException {
    String session = one.start(token.secret()).orElseThrow();
    String code = one.link(token.token());

    assertThat(one.start("guess")).isEmpty();
    assertThat(one.start(session)).isEmpty();
    assertThat(one.start(code)).isEmpty();
    assertThat(one.find(token.secret())).isEmpty();
    assertThat(one.find(replicas.adminToken)).isEmpty();
    assertThat(one.find(code)).isEmpty();
    assertThat(one.redeem(session)).isEmpty();
  }

  @Test
  void aSessionEndsAtSignOutOrWithItsTime() throws IOException {
    String left = one.start(token.secret()).orElseThrow();
    String forgotten = one.start(replicas.adminToken).orElseThrow();

    one.end(left);
    assertThat(other.find(left)).isEmpty();
    assertThat(other.find(forgotten)).isPresent();

    replicas.now = replicas.now.plus(Sessions.SESSION_LIFE);
    assertThat(other.find(forgotten)).isEmpty();
  }

  @Test
  void aLinkWorksOnceEvenAtAReplicaThatHasNotSeenItUsed() throws IOException {
    String code = one.link(token.token());
    String late = one.link(token.token());
    assertThat(other.find(code)).as("the other has read the link").isEmpty();

    assertThat(one.find(one.redeem(code).orElseThrow())).isPresent();
    assertThat(other.redeem(code)).isEmpty();

    replicas.now = replicas.now.plus(Sessions.LINK_LIFE);
    assertThat(one.redeem(late)).isEmpty();
  }

  @Test
  void theTopicHoldsNoSecret() throws IOException {
    String secret = one.start(token.secret()).orElseThrow();

    assertThat(replicas.topic)
        .hasSize(2)
        .map(it -> new String(it.key(), ISO_8859_1) + new String(it.value(), ISO_8859_1))
        .allSatisfy(
            text ->
                assertThat(text).doesNotContain(secret.substring(7), token.secret().substring(7)));
  }

  private static Sessions on(Tokens tokens) {
    return new Sessions(new Credentials(Optional.of(tokens), ""));
  }
}
