package dev.cordon.executor.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.executor.command.Attendant;
import dev.cordon.platform.agent.ToolServers;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.avro.OutputChunk;
import dev.cordon.schemas.run.AgentSession;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A shell call that was still waiting when its session's sandbox ended. It runs in the next sandbox
 * once it is cleared, and the next session is told the end of its output.
 */
final class Leftover implements Attendant {
  private static final int KEPT_CHARS = 8000;

  private final StringBuilder tail = new StringBuilder();

  @Override
  public synchronized void kept(OutputChunk chunk) {
    tail.append(new String(AvroBytes.of(chunk.getData()), UTF_8));
    tail.delete(0, Math.max(0, tail.length() - KEPT_CHARS));
  }

  /** What a session must be told of the last calls of the one before it. */
  static List<String> news(Run run, Map<String, Leftover> ran) {
    List<AgentSession> sessions = run.agent().sessions();
    if (sessions.size() < 2 || sessions.get(sessions.size() - 2).end().isPresent()) {
      return List.of();
    }
    List<Command> calls =
        run.commands().all().stream()
            .filter(sessions.get(sessions.size() - 2)::made)
            .filter(call -> ToolServers.serverOf(call.id()).isEmpty())
            .toList();
    return calls.stream()
        .filter(
            call ->
                ran.containsKey(call.id()) || call.id().equals(calls.get(calls.size() - 1).id()))
        .map(
            call ->
                "Your command `%s`: %s%s"
                    .formatted(
                        Excerpt.of(call.request().getText(), 500),
                        ShellCall.explain(call),
                        Optional.ofNullable(ran.get(call.id())).map(Leftover::output).orElse("")))
        .toList();
  }

  private synchronized String output() {
    return tail.isEmpty() ? "" : ". The end of its output:\n" + tail;
  }
}
