package dev.cordon.schemas.run;

import java.util.regex.Pattern;

/** A run's id. It is safe as a file name, in a branch name and in a URL. */
public record RunId(String value) {
  private static final Pattern FORM = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]{0,62}");

  /** What every id must look like, for error messages. */
  public static final String RULE =
      "1 to 63 letters, digits, '-' or '_', starting with a letter or digit";

  public RunId {
    if (!isValid(value)) {
      throw new IllegalArgumentException("an id is " + RULE);
    }
  }

  /** Whether text has the form of an id. Commands and policies are named by the same rule. */
  public static boolean isValid(String text) {
    return FORM.matcher(text).matches();
  }

  /** The branch that the run works on and delivers to. */
  public String branch() {
    return "agent/" + value;
  }

  @Override
  public String toString() {
    return value;
  }
}
