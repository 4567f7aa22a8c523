package dev.cordon.gateway.http;

import dev.cordon.platform.json.AvroJson;
import dev.cordon.schemas.avro.ResumptionCause;
import dev.cordon.schemas.run.Agent;
import dev.cordon.schemas.run.Run;
import java.util.List;
import java.util.Optional;

/** The conversation of an agent inside the sandbox, as the API gives it. */
record ConversationView(Optional<String> id, int turns, Object tokens, List<Resumed> resumptions) {
  record Resumed(
      String session,
      int round,
      ResumptionCause cause,
      Optional<String> by,
      Optional<String> message) {}

  static Optional<ConversationView> of(Run run) {
    Agent agent = run.agent();
    List<Resumed> resumptions =
        agent.sessions().stream()
            .flatMap(
                session ->
                    session.resumption().stream()
                        .map(
                            why ->
                                new Resumed(
                                    session.id(),
                                    session.round(),
                                    why.getCause(),
                                    why.getBy(),
                                    why.getMessage())))
            .toList();
    return agent
        .lastSession()
        .map(
            unused ->
                new ConversationView(
                    agent.conversation(), agent.turns(), AvroJson.of(agent.tokens()), resumptions));
  }
}
