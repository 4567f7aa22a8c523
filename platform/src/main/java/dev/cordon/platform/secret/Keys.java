package dev.cordon.platform.secret;

import dev.cordon.schemas.run.SandboxPath;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the keys in what a driver gives a sandbox. A value that is taken for one is masked, and
 * holds back each changed file that has it, so only places meant for credentials are searched.
 */
public final class Keys {
  /** How much of a file is searched. */
  public static final int SEARCHED_BYTES = 64 << 10;

  private static final String NAME =
      "(?i:key|token|secret|password|passwd|credentials?|_auth|_pat|authorization)";
  private static final Pattern VARIABLE =
      Pattern.compile(NAME + "$|(?i)(^|_)(key|token|secret|password)_");
  private static final Pattern RANDOM =
      Pattern.compile("(?=.*\\d)(?=.*[a-z])(?=.*[A-Z])[\\w+/=-]{32,}+");
  private static final Pattern SETTING =
      Pattern.compile(
          NAME
              + "[\"']?[ \\t]{0,40}+[:=][ \\t]{0,40}+(?:[\"']\\s{0,40}+)?(?i:bearer |basic )?([^\\s\"']++)");
  private static final Pattern NETRC = Pattern.compile("\\bpassword\\s++(\\S++)");
  private static final Pattern IN_URL = Pattern.compile("://[^\\s/:@]*+:([^\\s/@]++)@");
  private static final Pattern PRIVATE_KEY =
      Pattern.compile("PRIVATE KEY-----\\s++([A-Za-z0-9+/=\\s]{40,}+)-----END");
  private static final Pattern FOR_CREDENTIALS =
      Pattern.compile(
          "\\.env(\\.(?!example|sample|template|dist).*)?|\\.(npmrc|netrc|pypirc|git-credentials)"
              + "|auth\\.json|\\.?credentials(\\.(json|toml|ya?ml))?");

  private static final Pattern FOR_SETTINGS =
      Pattern.compile("\\.?[^.]+|.*\\.(json|toml|ya?ml|ini|conf|cfg|env|properties|pem|key)");

  /** A variable's name, a reference to one, a path, a URL, a placeholder or a mask. */
  private static final Pattern NO_KEY =
      Pattern.compile(
          "[A-Z]++(_[A-Z0-9]++)++|[$<{\\[~].*|\\.{0,2}/[a-z._-]+/.*|\\w+://.*|[a-z]{1,11}");

  private static final int SHORTEST = 8;

  private Keys() {}

  /** Whether a file is of a kind that holds credentials, or is among the home's settings. */
  public static boolean mayBeIn(SandboxPath file) {
    return FOR_CREDENTIALS.matcher(file.name()).matches()
        || (file.inHome().filter(below -> below.startsWith(".")).isPresent()
            && FOR_SETTINGS.matcher(file.name()).matches());
  }

  /** The keys in the text of such a file. */
  public static Set<String> inFile(SandboxPath file, String text) {
    Stream<Pattern> forms =
        file.name().equals(".netrc") ? Stream.of(NETRC) : Stream.of(SETTING, IN_URL, PRIVATE_KEY);
    return likely(forms.flatMap(form -> form.matcher(text).results()).map(it -> it.group(1)));
  }

  /**
   * The values of the variables whose names or looks say that they are keys, and URLs' passwords.
   */
  public static Set<String> inVariables(Map<String, String> variables) {
    Stream<String> whole =
        variables.entrySet().stream()
            .filter(
                it ->
                    VARIABLE.matcher(it.getKey()).find() || RANDOM.matcher(it.getValue()).matches())
            .map(Map.Entry::getValue);
    Stream<String> passwords =
        variables.values().stream()
            .flatMap(value -> IN_URL.matcher(value).results())
            .map(it -> it.group(1));
    return likely(Stream.concat(whole, passwords));
  }

  private static Set<String> likely(Stream<String> values) {
    return values
        .map(String::strip)
        .filter(value -> value.length() >= SHORTEST && !NO_KEY.matcher(value).matches())
        .filter(SecretStore::canHold)
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
