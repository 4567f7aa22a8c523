package dev.cordon.evidence.archive;

import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.avro.RunEvent;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificRecord;

/**
 * A record as its writer encoded it, without the registry's framing.
 *
 * @param schema the writer's schema
 */
@SuppressWarnings("ArrayRecordComponent") // Originals are never compared.
public record Original(Schema schema, byte[] avro) {
  public <T extends SpecificRecord> T decode(Class<T> type) throws BadBundle {
    try {
      return AvroBytes.decode(avro, schema, type);
    } catch (RuntimeException e) {
      throw new BadBundle(
          "a record is no " + type.getSimpleName() + " that this Cordon knows; use a newer one", e);
    }
  }

  public RunEvent event() throws BadBundle {
    return decode(RunEvent.class);
  }
}
