package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.AgentEnded;
import dev.cordon.schemas.avro.AgentStarted;
import dev.cordon.schemas.avro.Resumption;
import java.util.Optional;

/**
 * One start of the agent's program.
 *
 * @param id the id of the program's own command, whose standard output is the transcript
 * @param sandbox the number of the sandbox that it is for
 * @param resumption why it follows an earlier session, and who caused that
 * @param end absent while it works, and for good if its sandbox ended first
 */
public record AgentSession(
    String id,
    int round,
    int sandbox,
    Optional<Resumption> resumption,
    Optional<AgentStarted> start,
    Optional<AgentEnded> end) {

  /** The id of one of its shell calls, numbered from 1. */
  public String call(int number) {
    return id + "." + number;
  }

  public boolean made(Command command) {
    return command.id().startsWith(id + ".");
  }

  AgentSession started(AgentStarted event) {
    return new AgentSession(id, round, sandbox, resumption, Optional.of(event), end);
  }

  AgentSession ended(AgentEnded event) {
    return new AgentSession(id, round, sandbox, resumption, start, Optional.of(event));
  }
}
