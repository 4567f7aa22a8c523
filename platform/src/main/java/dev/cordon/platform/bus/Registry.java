package dev.cordon.platform.bus;

import java.io.IOException;
import java.util.Optional;
import org.apache.avro.Schema;

/** The schema registry. */
public interface Registry {
  /** The id of a schema under a subject, where set-up has registered it. */
  int idOf(String subject, Schema schema) throws IOException;

  /** The schema with an id, or nothing when the registry says that there is none. */
  Optional<Schema> find(int id) throws IOException;
}
