package dev.cordon.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.cli.client.Endpoint;
import dev.cordon.policy.file.BuiltIns;

/** A policy as its author wrote it: a file, a built-in one, or a stored one. */
record PolicySource(String name, String text) {
  static PolicySource find(Session session, String word) {
    if (!UserFiles.isStoredName(word)) {
      return new PolicySource(word, UserFiles.policyText(word));
    }
    // A stored policy takes the place of a built-in one, wherever there is a server to ask.
    boolean served = Endpoint.find(session.environment(), session.home()).isPresent();
    return new PolicySource(
        word,
        BuiltIns.source(word)
            .filter(unused -> !served)
            .orElseGet(() -> session.api().get("/v1/policies/" + word).text("source")));
  }

  byte[] bytes() {
    return text.getBytes(UTF_8);
  }
}
