package dev.cordon.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.cli.client.Endpoint;
import dev.cordon.policy.file.BuiltIns;
import dev.cordon.policy.file.Policy;
import dev.cordon.policy.file.PolicyReader;

/** A policy as its author wrote it: a file, a built-in one, or a stored one. */
record PolicySource(String name, String text) {
  static PolicySource find(Session session, String word) {
    return find(session, word, "source");
  }

  /**
   * The policy as a run would get it now. A stored one keeps the presets that it was stored with.
   */
  static Policy load(Session session, String word) {
    return UserFiles.isStoredName(word)
        ? PolicyReader.read(word, find(session, word, "expanded").text())
        : PolicyReader.read(word, UserFiles.document(word));
  }

  private static PolicySource find(Session session, String word, String form) {
    if (!UserFiles.isStoredName(word)) {
      return new PolicySource(word, UserFiles.policyText(word));
    }
    // A stored policy takes the place of a built-in one, wherever there is a server to ask.
    boolean served = Endpoint.find(session.environment(), session.home()).isPresent();
    return new PolicySource(
        word,
        BuiltIns.source(word)
            .filter(unused -> !served)
            .orElseGet(() -> session.api().get("/v1/policies/" + word).text(form)));
  }

  byte[] bytes() {
    return text.getBytes(UTF_8);
  }
}
