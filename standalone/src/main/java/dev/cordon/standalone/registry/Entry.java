package dev.cordon.standalone.registry;

import org.apache.avro.Schema;

/** One stored fact. The registry's state is these, applied in order. */
sealed interface Entry {
  /** A subject's schema. Versions count from 1; one schema has one id under every subject. */
  record Version(String subject, int number, int id, Schema schema) implements Entry {}

  /** A subject's compatibility level. */
  record Setting(String subject, Level level) implements Entry {
    /** In place of a subject, for the level of all that have none of their own. */
    static final String GLOBAL = "";
  }
}
