package dev.cordon.platform.secret;

import dev.cordon.platform.document.Value;
import java.util.regex.Pattern;

/** What a secret may be called. It is a variable's name, and a file's. */
public final class SecretNames {
  public static final String RULE =
      "a secret's name has letters, digits and _, and does not start with a digit";
  private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w{0,127}");

  private SecretNames() {}

  public static boolean isValid(String name) {
    return NAME.matcher(name).matches();
  }

  /** The error does not repeat the text, which may be a value put there by mistake. */
  public static String read(Value value) {
    if (!isValid(value.text())) {
      throw value.error(RULE + "; store its value with: cordon secret set NAME");
    }
    return value.text();
  }
}
