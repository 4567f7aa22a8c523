package dev.cordon.cli.client;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Why a command cannot go on: a word for programs, a sentence for a person, and an exit code. */
public final class Problem extends RuntimeException {
  /** No server answers now, though one may soon. */
  public static final String UNAVAILABLE = "unavailable";

  private final int exitCode;
  private final String word;

  private Problem(int exitCode, String word, String message) {
    super(message);
    this.exitCode = exitCode;
    this.word = word;
  }

  public static Problem badInput(String word, String message) {
    return new Problem(2, word, message);
  }

  public static Problem failed(String word, String message) {
    return new Problem(1, word, message);
  }

  /** A file that the user named cannot be used; {@code what} reads like "cannot read x". */
  public static Problem file(String what, IOException e) {
    String why;
    if (e instanceof NoSuchFileException) {
      why = "there is no such file or folder";
    } else if (e instanceof AccessDeniedException) {
      why = "permission denied";
    } else {
      why = e instanceof FileSystemException named ? named.getReason() : e.getMessage();
    }
    return badInput("bad_file", what + ": " + why);
  }

  public int exitCode() {
    return exitCode;
  }

  public String word() {
    return word;
  }

  public boolean isUnavailable() {
    return word.equals(UNAVAILABLE);
  }

  @Override
  public String getMessage() {
    return Objects.requireNonNull(super.getMessage());
  }
}
