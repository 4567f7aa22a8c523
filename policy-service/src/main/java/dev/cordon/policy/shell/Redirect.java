package dev.cordon.policy.shell;

/** A redirection. A here-document's body is filled in once the parser reaches the next line. */
public final class Redirect {
  private final String descriptor;
  private final String operator;
  private Word target;

  Redirect(String descriptor, String operator, Word target) {
    this.descriptor = descriptor;
    this.operator = operator;
    this.target = target;
  }

  /** The file's name, or the text of a here-document or here-string. */
  public Word target() {
    return target;
  }

  /** Whether the target is itself the input. */
  public boolean isInline() {
    return operator.startsWith("<<");
  }

  public boolean replacesInput() {
    return descriptor.isEmpty() ? operator.startsWith("<") : descriptor.matches("0+");
  }

  /** The variable that {@code {name}>file} sets; empty text for any other redirection. */
  public String variable() {
    return descriptor.startsWith("{") ? descriptor.substring(1, descriptor.length() - 1) : "";
  }

  boolean stripsTabs() {
    return operator.equals("<<-");
  }

  void fill(Word body) {
    target = body;
  }
}
