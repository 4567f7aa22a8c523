package dev.cordon.schemas.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.schemas.avro.AgentContinued;
import dev.cordon.schemas.avro.AgentEnded;
import dev.cordon.schemas.avro.AgentStarted;
import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.avro.ModelAnswered;
import dev.cordon.schemas.avro.Resumption;
import dev.cordon.schemas.avro.ResumptionCause;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TokenUsage;
import java.util.List;
import org.junit.jupiter.api.Test;

class AgentFoldTest {
  private static final TokenUsage NONE = TokenUsage.newBuilder().build();

  private final Story story =
      new Story(Task.newBuilder().setAgent("claude").setPrompt("Fix it.")).admitted().prepared();

  @Test
  void aNodeRequestsOnlyTheShellCallsOfTheSessionAtWork() {
    assertThat(story.refusal(call("agent.1.1"), Story.NODE)).contains("no agent is at work");
    begin();

    story.then(call("agent.1.1"), Story.NODE);
    for (String other : List.of("mine", "check.1", "agent.2.1", "agent.2", "agent.1.x")) {
      assertThat(story.refusal(call(other), Story.NODE)).contains("only its agent's shell calls");
    }
    assertThat(Story.external().refusal(call("mine"), Story.NODE)).contains("no agent");
  }

  @Test
  void aLostSandboxLeadsToAnotherSessionOnceTheHeldCallIsSettled() {
    begin();
    story.then(call("agent.1.1"), Story.NODE).unsandboxed().sandboxed();
    assertThat(Script.next(story.run())).isInstanceOf(Script.Waiting.class);

    story.decided("agent.1.1", Decision.deny);

    assertThat(begin().resumption())
        .contains(new Resumption(ResumptionCause.restarted, null, null));
  }

  @Test
  void aNodeCannotHideThatASessionWasResumed() {
    begin();
    story.unsandboxed().sandboxed();
    story.then(Story.request("agent.2", CommandKind.agent, "claude"), "gateway");
    story.decided("agent.2", Decision.allow);

    assertThat(story.refusal(started("agent.2").build(), Story.NODE)).contains("resumed otherwise");
  }

  @Test
  void aMessageToAnAgentAtWorkWaitsForItsSessionToEnd() {
    begin();
    story.then(new AgentContinued(1, "Also the docs."), "ana");
    assertThat(story.refusal(new AgentContinued(2, "And more."), "ana")).contains("last message");

    end("agent.1", null);

    assertThat(begin().resumption())
        .contains(new Resumption(ResumptionCause.continued, "ana", "Also the docs."));
    end("agent.2", null);
    assertThat(Script.next(story.run())).isInstanceOf(Script.Done.class);
  }

  @Test
  void aCallThatStillWaitsIsDroppedWhenItsAgentFails() {
    begin();
    story.then(call("agent.1.1"), Story.NODE);

    end("agent.1", new Failure("agent_crashed", "It crashed."));

    assertThat(story.stateOf("agent.1.1")).isEqualTo(CommandState.not_started);
    assertThat(Script.next(story.run())).isInstanceOf(Script.Failed.class);
  }

  @Test
  void eachTurnIsCountedOnce() {
    begin();
    ModelAnswered first = new ModelAnswered(1, "agent.1", null, new TokenUsage(1L, 20L, 300L));
    story.then(first, Story.NODE);
    story.refusal(first, Story.NODE);
    story.then(ModelAnswered.newBuilder(first).setNumber(2).build(), Story.NODE);

    assertThat(ModelTokens.total(story.run().agent().tokens())).isEqualTo(642);
  }

  private AgentSession begin() {
    Script.Step step = (Script.Step) Script.next(story.run());
    CommandRequested.Builder request =
        CommandRequested.newBuilder(Story.request(step.id(), step.kind(), step.text()));
    story.then(request.setBackground(true).build(), "gateway").decided(step.id(), Decision.allow);
    AgentSession session = story.run().agent().lastSession().orElseThrow();
    story.then(
        started(step.id()).setResumption(session.resumption().orElse(null)).build(), Story.NODE);
    story.started(step.id());
    return session;
  }

  private void end(String session, Failure failure) {
    story
        .then(Story.exit(session, 0), Story.NODE)
        .then(new AgentEnded(session, 0, NONE, null, failure), Story.NODE);
  }

  private static AgentStarted.Builder started(String session) {
    return AgentStarted.newBuilder()
        .setSession(session)
        .setProfile("claude")
        .setCli("claude")
        .setMaxTurns(10)
        .setMaxTokens(0);
  }

  private static CommandRequested call(String id) {
    return Story.request(id, CommandKind.command, "ls");
  }
}
