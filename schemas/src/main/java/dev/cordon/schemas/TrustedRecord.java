package dev.cordon.schemas;

import org.apache.avro.specific.SpecificRecordBase;
import org.apache.avro.util.ClassSecurityValidator;

/**
 * The base of every generated record. Avro loads a class that a schema names only if it is told to
 * trust it; using any of Cordon's records tells it so for them all, and for nothing else.
 */
public abstract class TrustedRecord extends SpecificRecordBase {
  private static final String GENERATED = "dev.cordon.schemas.avro";

  static {
    ClassSecurityValidator.setGlobal(
        ClassSecurityValidator.composite(
            ClassSecurityValidator.getGlobal(), type -> type.getPackageName().equals(GENERATED)));
  }

  protected TrustedRecord() {}
}
