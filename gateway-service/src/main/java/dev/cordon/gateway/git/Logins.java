package dev.cordon.gateway.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.secret.Keys;
import dev.cordon.platform.secret.SecretStore;
import dev.cordon.platform.value.ShellWords;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A command's text with its logins moved into variables, whose values go to the node and not on the
 * log. The text that the policy decides is still the text that runs.
 *
 * @param keys the passwords and tokens among them, for the node to mask
 */
record Logins(String text, Map<String, String> variables, Set<String> keys) {
  static final String VARIABLE = "CORDON_LOGIN_";

  /** A word this long is more likely a token than a person's name or a test's stand-in. */
  private static final int TOKEN_CHARS = 20;

  private static final Pattern URL = Pattern.compile("(?is)(https?://)([^/\\s]+)(@.*)");
  private static final Pattern FIELD = Pattern.compile("(?m)^(username|password)=(.+)$");

  private static final Pattern ASSIGNMENT = Pattern.compile("(?s)([A-Z][A-Z0-9_]*)=(.+)");

  /**
   * Finds them in words that are URLs or give a variable a key, and in what is written for {@code
   * git credential}.
   */
  static Logins outOf(String text) {
    List<ShellToken> tokens = ShellToken.split(text);
    boolean isForHelper = tokens.stream().anyMatch(token -> token.is("credential"));
    Map<String, String> variables = new TreeMap<>();
    Set<String> keys = new TreeSet<>();
    StringBuilder rest = new StringBuilder();
    int copied = 0;
    for (ShellToken token : tokens) {
      String word = token.value().orElse("");
      String name = VARIABLE + (variables.size() + 1);
      String reference = "\"$" + name + "\"";
      Matcher url = URL.matcher(word);
      Matcher assignment = ASSIGNMENT.matcher(word);
      Set<String> assigned =
          assignment.matches()
                  && isPlain(token, assignment.group(1))
                  && assignment.group(2).length() >= TOKEN_CHARS
              ? Keys.inVariables(Map.of(assignment.group(1), assignment.group(2)))
              : Set.of();
      if (url.matches() && (url.group(2).contains(":") || url.group(2).length() >= TOKEN_CHARS)) {
        variables.put(name, url.group(2));
        keys.addAll(keysOf(url.group(2)));
        reference = url.group(1) + reference + ShellWords.quote(url.group(3));
      } else if (!assigned.isEmpty()) {
        variables.put(name, assignment.group(2));
        keys.addAll(assigned);
        reference = assignment.group(1) + "=" + reference;
      } else if (isForHelper && FIELD.matcher(word).find()) {
        variables.put(name, word);
        FIELD
            .matcher(word)
            .results()
            .filter(
                field ->
                    field.group(1).equals("password") || field.group(2).length() >= TOKEN_CHARS)
            .forEach(field -> keys.add(field.group(2)));
      } else {
        continue;
      }
      rest.append(text, copied, token.start()).append(reference);
      copied = token.end();
    }
    return new Logins(rest.append(text, copied, text.length()).toString(), variables, keys);
  }

  /** A name in quotes assigns nothing, and the shell expands a tilde in a value. */
  private static boolean isPlain(ShellToken assignment, String name) {
    return assignment.text().startsWith(name + "=") && !assignment.text().matches("(?s).*[=:]~.*");
  }

  /** A password too short to be masked alone is masked with the name before it. */
  private static List<String> keysOf(String login) {
    String[] parts = login.split(":", 2);
    List<String> keys = new ArrayList<>();
    if (parts[0].length() >= TOKEN_CHARS) {
      keys.add(decoded(parts[0]));
    }
    if (parts.length > 1) {
      keys.add(SecretStore.canHold(decoded(parts[1])) ? decoded(parts[1]) : login);
    }
    return keys;
  }

  private static String decoded(String part) {
    return URLDecoder.decode(
        part.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
  }
}
