package dev.cordon.platform.bus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TaskSource;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;

class ForeignAvroTest {
  private static final Task TASK =
      Task.newBuilder()
          .setId("é")
          .setEnv(Map.of("TZ", "UTC"))
          .setSource(new TaskSource("jira", null, null))
          .setCommands(List.of("a", "b"))
          .build();

  @Test
  void aRecordBecomesPlainValues() {
    assertThat(ForeignAvro.read(Task.getClassSchema(), AvroBytes.encode(TASK)))
        .containsEntry("id", "é")
        .containsEntry("source", Map.of("system", "jira"))
        .containsEntry("commands", List.of("a", "b"))
        .containsEntry("deliver", "patch")
        .doesNotContainKey("repo");
  }

  @Test
  void aFewBytesCannotStandForEndlessValues() {
    Schema nulls = record("{\"type\": \"array\", \"items\": \"null\"}");
    Schema itself = record("\"R\"");

    assertThatThrownBy(() -> ForeignAvro.read(nulls, new byte[] {-2, -1, -1, -1, 7, 0}))
        .hasMessageContaining("too many");
    assertThatThrownBy(() -> ForeignAvro.read(itself, new byte[0]))
        .hasMessageContaining("too deeply");
  }

  @Property(tries = 2000, seed = "1")
  void damagedBytesAreReadOrCalledUnreadable(@ForAll long seed) {
    Random random = new Random(seed);
    byte[] whole = AvroBytes.encode(TASK);
    byte[] bytes = Arrays.copyOf(whole, whole.length - 2 + random.nextInt(5));
    for (int i = random.nextInt(6); i >= 0; i--) {
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
    }
    try {
      assertThat(ForeignAvro.read(Task.getClassSchema(), bytes)).containsKey("deliver");
    } catch (Unreadable e) {
      assertThat(e).message().isNotBlank();
    }
  }

  private static Schema record(String fieldType) {
    return new Schema.Parser()
        .parse(
            "{\"type\": \"record\", \"name\": \"R\", \"fields\": [{\"name\": \"f\", \"type\": "
                + fieldType
                + "}]}");
  }
}
