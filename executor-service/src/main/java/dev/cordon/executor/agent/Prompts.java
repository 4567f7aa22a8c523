package dev.cordon.executor.agent;

import dev.cordon.schemas.avro.Parent;
import dev.cordon.schemas.avro.Resumption;
import dev.cordon.schemas.run.AgentSession;
import dev.cordon.schemas.run.Run;
import java.util.ArrayList;
import java.util.List;

/** All that Cordon says to an agent. */
final class Prompts {
  private static final String SANDBOX =
      """
      You work unattended in a sandbox, on the checkout at /workspace/project. Nobody can answer \
      questions. A policy decides each command: one may be denied, or wait until a person approves \
      it. Do not try to get around a denial; do the task another way, or say what is left undone. \
      Leave your changes in the working tree. A person reviews them, so there is no need to commit or push.
      """;

  private static final String FRESH_SHELL =
      """
      Each command starts in a fresh Bash, so `cd` and variables do not carry over to the next.
      """;

  private static final String ACCOUNT =
      """
      End your last message with your account for the reviewer, as JSON in a code block:
      {"summary": "what you did", "files": [{"path": "each changed file", "why": "why it changed"}], \
      "still_failing": ["what still fails"], "not_verified": ["what you did not verify"]}""";

  private Prompts() {}

  static String instructions(boolean relayed) {
    return SANDBOX + (relayed ? FRESH_SHELL : "") + ACCOUNT;
  }

  /**
   * What a session is told.
   *
   * @param remembers whether the agent has its earlier conversation
   * @param meanwhile what became of calls that an earlier session did not see the end of
   */
  static String of(Run run, AgentSession session, boolean remembers, List<String> meanwhile) {
    List<String> parts = new ArrayList<>();
    boolean forked = run.accepted().getParent().flatMap(Parent::getConversation).isPresent();
    List<AgentSession> sessions = run.agent().sessions();
    if (!remembers && !forked) {
      parts.add(run.task().getPrompt().orElse(""));
    }
    // A session that was cut short may not have passed its message on.
    int first = sessions.size() - 1;
    while (first > 0 && (!remembers || sessions.get(first - 1).end().isEmpty())) {
      first--;
    }
    for (AgentSession each : sessions.subList(first, sessions.size())) {
      each.resumption()
          .filter(why -> why.getMessage().isPresent() || each.id().equals(session.id()))
          .map(Prompts::words)
          .ifPresent(parts::add);
    }
    parts.addAll(meanwhile);
    return String.join("\n\n", parts);
  }

  private static String words(Resumption why) {
    String message = why.getMessage().orElse("");
    return switch (why.getCause()) {
      case changes_requested ->
          "The reviewer has read your change and asks for changes.\n\n" + message;
      case continued -> message;
      case resumed, restarted, unknown ->
          "You were interrupted, and now have a new sandbox with the same files. Background processes and /tmp are gone. Go on with the task.";
    };
  }
}
