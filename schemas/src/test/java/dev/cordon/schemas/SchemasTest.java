package dev.cordon.schemas;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.schemas.avro.ApprovalAnswer;
import dev.cordon.schemas.avro.ApprovalNotice;
import dev.cordon.schemas.avro.ClosedRun;
import dev.cordon.schemas.avro.FollowUp;
import dev.cordon.schemas.avro.IndexRecord;
import dev.cordon.schemas.avro.NodeReport;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunOutput;
import dev.cordon.schemas.avro.StoredPolicy;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TaskStatus;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SchemasTest {
  static List<Schema> topicSchemas() {
    return List.of(
        Task.getClassSchema(),
        TaskStatus.getClassSchema(),
        RunEvent.getClassSchema(),
        RunOutput.getClassSchema(),
        ClosedRun.getClassSchema(),
        IndexRecord.getClassSchema(),
        FollowUp.getClassSchema(),
        NodeReport.getClassSchema(),
        ApprovalNotice.getClassSchema(),
        ApprovalAnswer.getClassSchema(),
        StoredPolicy.getClassSchema());
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("topicSchemas")
  void everyRecordFieldAndEnumIsDocumentedAndEveryEnumHasADefault(Schema schema) {
    switch (schema.getType()) {
      case RECORD -> {
        assertThat(schema.getDoc()).as(schema.getName()).isNotBlank();
        for (Schema.Field field : schema.getFields()) {
          assertThat(field.doc()).as(schema.getName() + "." + field.name()).isNotBlank();
          everyRecordFieldAndEnumIsDocumentedAndEveryEnumHasADefault(field.schema());
        }
      }
      case ENUM -> {
        assertThat(schema.getDoc()).as(schema.getName()).isNotBlank();
        assertThat(schema.getEnumDefault()).as(schema.getName()).isEqualTo("unknown");
      }
      case UNION ->
          schema
              .getTypes()
              .forEach(this::everyRecordFieldAndEnumIsDocumentedAndEveryEnumHasADefault);
      case ARRAY ->
          everyRecordFieldAndEnumIsDocumentedAndEveryEnumHasADefault(schema.getElementType());
      case MAP -> everyRecordFieldAndEnumIsDocumentedAndEveryEnumHasADefault(schema.getValueType());
      default -> {}
    }
  }

  @Test
  void theFrameIsAZeroByteAndABigEndianId() {
    byte[] value = Frame.wrap(258, new byte[] {9});

    assertThat(value).containsExactly(0, 0, 0, 1, 2, 9);
    assertThat(Frame.schemaId(value)).isEqualTo(258);
    assertThat(Frame.payload(value)).containsExactly(9);
  }

  @Test
  void aWriterWithFewerFieldsIsReadWithTheDefaults() {
    Schema writer =
        SchemaBuilder.record(Task.class.getName()).fields().requiredString("repo").endRecord();

    Task task = AvroBytes.decode(new byte[] {2, 'r'}, writer, Task.class);

    assertThat(task).isEqualTo(Task.newBuilder().setRepo("r").build());
  }
}
