package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.AgentEnded;
import dev.cordon.schemas.avro.Claim;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.avro.Resumption;
import dev.cordon.schemas.avro.TokenUsage;
import dev.cordon.schemas.avro.ToolCalled;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pcollections.PVector;
import org.pcollections.TreePVector;

/** What is known of a run's agent inside the sandbox. Immutable to all but {@link Fold}. */
public final class Agent {
  static final String PREFIX = "agent.";

  PVector<AgentSession> sessions = TreePVector.empty();
  PVector<ToolCalled> tools = TreePVector.empty();
  TokenUsage tokens = TokenUsage.newBuilder().build();
  int turns;
  int continuations;
  @Nullable String conversation;

  /** What someone has asked for since the last session began. */
  @Nullable Resumption asked;

  Agent copy() {
    Agent copy = new Agent();
    copy.sessions = sessions;
    copy.tools = tools;
    copy.tokens = tokens;
    copy.turns = turns;
    copy.continuations = continuations;
    copy.conversation = conversation;
    copy.asked = asked;
    return copy;
  }

  /** Whether a command's id is a session's, and not one of its calls'. */
  public static boolean isSession(String command) {
    return command.startsWith(PREFIX) && command.indexOf('.', PREFIX.length()) < 0;
  }

  /** Every session, the first first. There are none unless the agent runs inside the sandbox. */
  public List<AgentSession> sessions() {
    return sessions;
  }

  public Optional<AgentSession> lastSession() {
    return sessions.isEmpty() ? Optional.empty() : Optional.of(sessions.get(sessions.size() - 1));
  }

  /** Its file edits and its calls of other tools. Its shell calls are commands of the run. */
  public List<ToolCalled> tools() {
    return tools;
  }

  public TokenUsage tokens() {
    return tokens;
  }

  /** How many requests the model has answered. */
  public int turns() {
    return turns;
  }

  public Optional<String> conversation() {
    return Optional.ofNullable(conversation);
  }

  /** The last account that it gave in a round. */
  public Optional<Claim> claim(int round) {
    return sessions.stream()
        .filter(session -> session.round() == round)
        .flatMap(session -> session.end().flatMap(AgentEnded::getClaim).stream())
        .reduce((earlier, later) -> later);
  }

  /** Why its last session could not finish. */
  public Optional<Failure> failure() {
    return lastSession().flatMap(AgentSession::end).flatMap(AgentEnded::getFailure);
  }

  /** The number for the next {@code AgentContinued}. */
  public int nextContinuation() {
    return continuations + 1;
  }
}
