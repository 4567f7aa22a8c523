package dev.cordon.gateway.reports;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.run.Run;
import dev.cordon.platform.run.Story;
import dev.cordon.platform.run.Writer;
import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.AgentContinued;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.DeliveryStarted;
import dev.cordon.schemas.avro.SandboxRemoved;
import java.util.List;
import java.util.Optional;
import org.apache.avro.specific.SpecificRecord;
import org.junit.jupiter.api.Test;

class AdmissionTest {
  private final Story story = Story.external().requested("c");
  private final Optional<Run> run = Optional.of(story.run());
  private final SandboxRemoved removed = new SandboxRemoved(1, "gone");

  @Test
  void aNodeSpeaksOfItsOwnRun() {
    assertThat(Admission.objection("n1", story.event(removed, Story.NODE), run)).isEmpty();
  }

  @Test
  void aNodeCannotDecideOrInstruct() {
    for (SpecificRecord body :
        List.of(
            new ActionDecided("c", Decision.allow, "", "", null, List.of()),
            new AgentContinued(1, "go on"),
            new DeliveryStarted(Story.TREE))) {
      assertThat(Admission.objection("n1", story.event(body, Story.NODE), run).orElseThrow())
          .contains("not a node's kind");
    }
  }

  @Test
  void aNodeCannotSpeakAsAnotherOrOfAnothersRun() {
    assertThat(Admission.objection("n2", story.event(removed, Story.NODE), run).orElseThrow())
        .contains("another writer");
    assertThat(
            Admission.objection("n2", story.event(removed, Writer.node("n2")), run).orElseThrow())
        .contains("not assigned");
  }
}
