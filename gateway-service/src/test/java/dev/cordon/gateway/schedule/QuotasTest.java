package dev.cordon.gateway.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.platform.config.ConfigFile;
import dev.cordon.platform.document.Document;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QuotasTest {
  @Test
  void aSubmittersQuotaFallsBackOnTheDefaultKeyByKey() {
    Quotas quotas = read("{default: {active: 4}, submitters: {ci: {queued: 5}, ann: }}");

    assertThat(quotas.of("ci")).isEqualTo(new Quotas.Quota(4, 5));
    assertThat(quotas.of("ann")).isEqualTo(quotas.of("bob")).isEqualTo(new Quotas.Quota(4, 1000));
  }

  @Test
  void aMistakeIsNamed() {
    assertThatThrownBy(() -> read("{default: {activ: 4}}")).hasMessageContaining("active");
    assertThatThrownBy(() -> read("{default: {queued: -1}}")).hasMessageContaining("less than 0");
  }

  @Test
  void aFullQueueRefusesOnlyItsOwnSubmitter() {
    World world = new World("n1").node("n1", 1, "bubblewrap");
    world.quotas = read("{default: {queued: 1}}");
    RunQueue queue = world.replicas.get(0);
    world.submit("ann", "bubblewrap");

    assertThat(queue.objection("ann").orElseThrow()).contains("the queue is full for ann");
    assertThat(queue.objection("bob")).isEmpty();
    world.place();
    assertThat(queue.objection("ann")).isEmpty();
  }

  @Test
  void aBrokenFileLeavesTheLastQuotasInForce(@TempDir Path home) throws IOException {
    QuotaFile file = new QuotaFile(new ConfigFile(home));
    Files.writeString(home.resolve("config.yaml"), "quotas: {default: {active: 2}}");
    assertThat(file.get().of("ann").active()).isEqualTo(2);

    Files.writeString(home.resolve("config.yaml"), "quotas: {default: {active: many}}");

    assertThat(file.get().of("ann").active()).isEqualTo(2);
  }

  private static Quotas read(String yaml) {
    return Quotas.read(Document.parse("config.yaml", yaml));
  }
}
