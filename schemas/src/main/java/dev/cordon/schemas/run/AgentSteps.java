package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.AgentContinued;
import dev.cordon.schemas.avro.AgentEnded;
import dev.cordon.schemas.avro.AgentStarted;
import dev.cordon.schemas.avro.ApprovalDecided;
import dev.cordon.schemas.avro.ApprovalOutcome;
import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.ConversationOpened;
import dev.cordon.schemas.avro.ModelAnswered;
import dev.cordon.schemas.avro.Parent;
import dev.cordon.schemas.avro.Resumption;
import dev.cordon.schemas.avro.ResumptionCause;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunResumed;
import dev.cordon.schemas.avro.ToolCalled;
import java.util.Optional;
import java.util.regex.Pattern;

/** The transitions of an agent inside the sandbox, and when it needs another session. */
final class AgentSteps {
  private AgentSteps() {}

  /** What the agent needs next; nothing once it has finished this round's work. */
  static Optional<Script.Next> next(Run run) {
    if (!run.hasInsideAgent()) {
      return Optional.empty();
    }
    Agent agent = run.agent;
    Optional<Script.Next> another =
        Optional.of(
            new Script.Step(
                Agent.PREFIX + (agent.sessions.size() + 1),
                CommandKind.agent,
                run.task().getAgent().orElseThrow()));
    AgentSession last = agent.lastSession().orElse(null);
    if (last == null || last.round() != run.round.number()) {
      return another;
    }
    Command program = run.commands.find(last.id()).orElseThrow();
    if (agent.failure().isPresent()) {
      return Optional.of(new Script.Failed(program));
    }
    if (last.end().isPresent()) {
      return agent.asked == null ? Optional.empty() : another;
    }
    if (run.sandbox == null || run.sandboxes != last.sandbox()) {
      return another;
    }
    boolean neverRan =
        program.state == CommandState.not_started || program.state == CommandState.denied;
    return Optional.of(neverRan ? new Script.Failed(program) : new Script.Waiting());
  }

  /** A node requests the shell calls of the agent that is at work on it, and no other command. */
  static void requireCall(Run run, CommandRequested body) {
    AgentSession session = atWork(run);
    Refusal.unless(
        body.getKind() == CommandKind.command
            && body.getCommand()
                .matches(Pattern.quote(session.id()) + "\\.([0-9]{1,9}|mcp\\.[\\w-]{1,32})"),
        "a node requests only its agent's shell calls and MCP servers");
    Refusal.unless(!run.keeping().isPausing(), "the run is paused; resume it first");
  }

  static void started(Run run, AgentStarted body, RunEvent event) {
    Fold.requireNotEnded(run);
    AgentSession session = open(run, body.getSession());
    Refusal.unless(
        run.commands.find(session.id()).filter(Command::awaitsStart).isPresent(),
        "the agent is not cleared to start");
    Refusal.unless(
        body.getResumption().equals(session.resumption()), "it was resumed otherwise than it says");
    replaceLast(run, session.started(body));
  }

  static void conversationOpened(Run run, ConversationOpened body, RunEvent event) {
    open(run, body.getSession());
    change(run).conversation = body.getConversation();
  }

  static void toolCalled(Run run, ToolCalled body, RunEvent event) {
    Refusal.unless(atWork(run).id().equals(body.getSession()), "that session is not at work");
    Refusal.unless(body.getNumber() == run.agent.tools.size() + 1, "it is not the next call");
    Refusal.unless(
        body.getNumber() <= run.terms().getLimits().getActions(),
        "the run is past its limit on actions");
    Agent agent = change(run);
    agent.tools = agent.tools.plus(body);
  }

  /** Tokens that were spent are a fact, even if their session has ended since. */
  static void modelAnswered(Run run, ModelAnswered body, RunEvent event) {
    Refusal.unless(
        run.agent.sessions.stream().anyMatch(it -> it.id().equals(body.getSession())),
        "there is no such session");
    Refusal.unless(body.getNumber() == run.agent.turns + 1, "it is not the next turn");
    Agent agent = change(run);
    agent.turns++;
    agent.tokens = ModelTokens.sum(agent.tokens, body.getTokens());
  }

  static void ended(Run run, AgentEnded body, RunEvent event) {
    AgentSession session = open(run, body.getSession());
    Refusal.unless(
        run.commands.find(session.id()).filter(Command::isOpen).isEmpty(),
        "the agent's program has not ended");
    replaceLast(run, session.ended(body));
    for (Action action : run.actions.open()) {
      if (run.commands.find(action.id()).filter(session::made).isPresent()) {
        ActionSteps.drop(run, action, "the agent ended first", event);
      }
    }
  }

  static void continued(Run run, AgentContinued body, RunEvent event) {
    Fold.requireNotEnded(run);
    Fold.requireThisRound(run, event);
    Refusal.unless(run.hasInsideAgent(), "only an agent inside the sandbox can be continued");
    Refusal.unless(body.getNumber() == run.agent.nextContinuation(), "it is not the next request");
    Refusal.unless(
        run.agent.asked == null || run.agent.asked.getMessage().isEmpty(),
        "the agent has not been given the last message yet");
    Optional<Approval> review = run.review().filter(Approval::isPending);
    if (review.isPresent()) {
      ApprovalSteps.withdraw(run, review.get(), event);
      run.round.comment = body.getMessage();
      run.round = new Round(run.round.number() + 1, run.round);
    } else {
      Refusal.unless(!run.agent.sessions.isEmpty(), "the agent has not begun yet");
      Refusal.unless(
          next(run).isPresent(),
          "the agent has finished, and its change is not in review; try again once it is");
    }
    Agent agent = change(run);
    agent.continuations++;
    agent.asked = new Resumption(ResumptionCause.continued, event.getBy(), body.getMessage());
  }

  /** What follows for the agent from any accepted event, which has been applied. */
  static void follow(Run run, RunEvent event) {
    if (!run.hasInsideAgent()) {
      return;
    }
    Object body = event.getBody();
    if (body instanceof CommandRequested request && request.getKind() == CommandKind.agent) {
      begin(run, request.getCommand());
    } else if (body instanceof ApprovalDecided verdict
        && verdict.getOutcome() == ApprovalOutcome.changes_requested) {
      change(run).asked =
          new Resumption(
              ResumptionCause.changes_requested, event.getBy(), verdict.getComment().orElse(null));
    } else if (body instanceof RunResumed
        && run.agent.asked == null
        && run.agent.lastSession().filter(session -> session.end().isEmpty()).isPresent()) {
      change(run).asked = new Resumption(ResumptionCause.resumed, event.getBy(), null);
    }
  }

  private static void begin(Run run, String id) {
    Agent agent = change(run);
    Resumption why = agent.asked;
    Optional<String> inherited = run.accepted().getParent().flatMap(Parent::getConversation);
    if (agent.sessions.isEmpty() && inherited.isPresent()) {
      agent.conversation = inherited.get();
      why =
          new Resumption(
              ResumptionCause.continued, run.submitter(), run.task().getPrompt().orElse(null));
    } else if (why == null && !agent.sessions.isEmpty()) {
      why = new Resumption(ResumptionCause.restarted, null, null);
    }
    agent.asked = null;
    agent.sessions =
        agent.sessions.plus(
            new AgentSession(
                id,
                run.round.number(),
                run.sandboxes,
                Optional.ofNullable(why),
                Optional.empty(),
                Optional.empty()));
  }

  /** Its program's first call may overtake the report that the program runs. */
  private static AgentSession atWork(Run run) {
    Fold.requireNotEnded(run);
    return run.agent
        .lastSession()
        .filter(session -> session.start().isPresent())
        .filter(session -> run.commands.find(session.id()).filter(Command::isOpen).isPresent())
        .orElseThrow(() -> new Refusal("no agent is at work"));
  }

  private static AgentSession open(Run run, String id) {
    return run.agent
        .lastSession()
        .filter(session -> session.id().equals(id) && session.end().isEmpty())
        .orElseThrow(() -> new Refusal("that session is not the open one"));
  }

  private static void replaceLast(Run run, AgentSession session) {
    Agent agent = change(run);
    agent.sessions = agent.sessions.with(agent.sessions.size() - 1, session);
  }

  private static Agent change(Run run) {
    run.agent = run.agent.copy();
    return run.agent;
  }
}
