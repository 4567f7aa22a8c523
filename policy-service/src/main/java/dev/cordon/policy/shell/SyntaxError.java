package dev.cordon.policy.shell;

/** The text is not Bash, or not in a form that every Bash reads alike. */
final class SyntaxError extends RuntimeException {
  SyntaxError(String message) {
    super(message, null, false, false);
  }
}
