package dev.cordon.platform.value;

import dev.cordon.schemas.avro.Failure;
import org.jspecify.annotations.Nullable;

/**
 * An expected failure that ends a run. Trying again would not help, so a duty that throws it fails
 * the run with this cause; any other exception is tried again.
 */
public final class RunFailure extends RuntimeException {
  private static final int LONGEST_MESSAGE = 4000;

  private final String name;

  /**
   * @param name the cause as a word for programs, such as {@code unknown_ref}
   * @param message what happened and what to do, for a person
   */
  public RunFailure(String name, String message) {
    this(name, message, null);
  }

  public RunFailure(String name, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.name = name;
  }

  /** The cause as a word for programs. */
  public String name() {
    return name;
  }

  /** As an event holds it. */
  public Failure toFailure() {
    return new Failure(name, Excerpt.of(String.valueOf(getMessage()), LONGEST_MESSAGE));
  }
}
