package dev.cordon.policy.duty;

import dev.cordon.policy.command.Answer;
import dev.cordon.policy.command.Request;
import dev.cordon.policy.file.Policy;
import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.McpCall;
import dev.cordon.schemas.avro.NetworkAccess;
import dev.cordon.schemas.avro.Program;
import dev.cordon.schemas.run.Action;
import dev.cordon.schemas.run.Run;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides an action from the facts that its events carry. */
public final class Decider {
  private Decider() {}

  public static ActionDecided decide(Policy policy, Run run, Action action) {
    if (action.subject() instanceof NetworkAccess access) {
      // Not a clone's repository, or the agent could choose its own classification.
      return policy.egress().decide(action.id(), access, run.accepted().getTask().getRepo());
    }
    if (action.subject() instanceof CommandRequested agent
        && agent.getKind() == CommandKind.agent) {
      return new Answer(
              Decision.allow, "task.agent", "It is the task's agent. What it runs is decided.")
          .toEvent(action.id());
    }
    if (action.subject() instanceof McpCall call) {
      return policy.mcp().decide(action.id(), call);
    }
    ActionDecided decided = answer(policy, run, action).toEvent(action.id());
    return action.subject() instanceof CommandRequested command
            && decided.getDecision() != Decision.deny
        ? ActionDecided.newBuilder(decided)
            .setSecrets(policy.egress().secrets().grantedTo(Request.of(command)))
            .build()
        : decided;
  }

  private static Answer answer(Policy policy, Run run, Action action) {
    if (action.subject() instanceof CommandRequested command) {
      return policy
          .mcp()
          .starts(command)
          .orElseGet(() -> policy.commands().decide(Request.of(command)));
    }
    if (action.subject() instanceof Program program) {
      Optional<Request> approved =
          action
              .command()
              .flatMap(run.commands()::find)
              .filter(command -> command.action().wasApproved())
              .map(command -> Request.of(command.request()));
      return decide(policy, program, approved);
    }
    return new Answer(
        Decision.deny, Answer.UNKNOWN, "This policy engine does not know that kind of action.");
  }

  /** A program goes by the name that it was called by, and by that of the file behind any link. */
  public static Answer decide(Policy policy, Program program, Optional<Request> approved) {
    if (program.getTruncated()) {
      return new Answer(
          Decision.deny,
          Answer.LIMIT,
          "Its arguments are too long to be checked; pass fewer at a time.");
    }
    return Stream.of(program.getPath(), program.getFile())
        .distinct()
        .map(
            name ->
                Stream.concat(Stream.of(name), program.getArguments().stream().skip(1)).toList())
        .map(words -> policy.commands().decideStarted(words, program.getCwd(), approved))
        .max(Comparator.comparing(Answer::decision))
        .orElseThrow();
  }
}
