package dev.cordon.workspace.rules;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cordon.platform.git.GitPath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.eclipse.jgit.util.QuotedString;
import org.jspecify.annotations.Nullable;

/**
 * The attributes in force in a folder, as far as they bear on a file's bytes: {@code text}, {@code
 * eol} and {@code filter=lfs}. No other filter is ever run.
 */
public final class Attributes {
  public static final String FILE = ".gitattributes";

  private static final String SET = "=set";
  private static final String UNSET = "=unset";
  private static final String MACRO = "[attr]";
  private static final Set<String> USED = Set.of("text", "crlf", "eol", "filter");
  private static final Pattern BLANKS = Pattern.compile("[ \t\r]+");

  /** Git passes over longer lines. */
  private static final int MAX_LINE = 2047;

  public static final Attributes NONE =
      new Attributes(null, List.of(), Map.of("binary", Map.of("text", UNSET)));

  private record Rule(FilePattern pattern, Map<String, String> values) {}

  private final @Nullable Attributes above;
  private final List<Rule> rules;
  private final Map<String, Map<String, String>> macros;

  private Attributes(
      @Nullable Attributes above, List<Rule> rules, Map<String, Map<String, String>> macros) {
    this.above = above;
    this.rules = rules;
    this.macros = macros;
  }

  /** These attributes, overridden by those of a file in {@code folder}. */
  public Attributes with(GitPath folder, byte[] file) {
    if (file.length == 0) {
      return this;
    }
    Attributes own = new Attributes(this, new ArrayList<>(), new HashMap<>(macros));
    for (String line : FilePattern.lines(file)) {
      if (line.length() <= MAX_LINE) {
        own.add(folder, line.stripLeading());
      }
    }
    return own;
  }

  /** How a file's bytes differ between the repository and the disk. */
  public Conversion of(GitPath path) {
    Map<String, String> values = new HashMap<>();
    collect(path, values);
    String text = values.getOrDefault("text", "");
    text = text.isEmpty() ? values.getOrDefault("crlf", "") : text;
    String eol = values.getOrDefault("eol", "");
    Conversion.Text kind =
        switch (text) {
          case UNSET -> Conversion.Text.NEVER;
          case "auto" -> Conversion.Text.IF_TEXT;
          case SET, "input" -> Conversion.Text.ALWAYS;
          default ->
              eol.equals("lf") || eol.equals("crlf")
                  ? Conversion.Text.ALWAYS
                  : Conversion.Text.NEVER;
        };
    return new Conversion(kind, eol.equals("crlf"), "lfs".equals(values.get("filter")));
  }

  private void collect(GitPath path, Map<String, String> values) {
    if (above != null) {
      above.collect(path, values);
    }
    for (Rule rule : rules) {
      if (rule.pattern().matches(path, false)) {
        values.putAll(rule.values());
      }
    }
  }

  private void add(GitPath folder, String line) {
    int quoteEnd = line.startsWith("\"") ? line.lastIndexOf('"') + 1 : 0;
    String[] words = BLANKS.split(line.substring(quoteEnd), -1);
    String pattern = quoteEnd > 1 ? unquote(line.substring(0, quoteEnd)) : words[0];
    Map<String, String> values = new HashMap<>();
    Arrays.stream(words).skip(1).forEach(word -> assign(word, values));
    if (pattern.startsWith(MACRO)) {
      if (folder.equals(GitPath.ROOT)) {
        macros.put(pattern.substring(MACRO.length()), values);
      }
    } else if (!values.isEmpty() && !pattern.startsWith("!") && !pattern.startsWith("#")) {
      rules.add(new Rule(new FilePattern(folder, pattern), values));
    }
  }

  private void assign(String word, Map<String, String> values) {
    int equals = word.indexOf('=');
    if (word.startsWith("-") || word.startsWith("!")) {
      values.put(word.substring(1), word.startsWith("-") ? UNSET : "");
    } else if (equals > 0) {
      values.put(word.substring(0, equals), word.substring(equals + 1));
    } else {
      values.put(word, SET);
      values.putAll(macros.getOrDefault(word, Map.of()));
    }
    values.keySet().retainAll(USED);
  }

  private static String unquote(String quoted) {
    byte[] bytes = quoted.getBytes(ISO_8859_1);
    return GitPath.of(QuotedString.GIT_PATH.dequote(bytes, 0, bytes.length)).raw();
  }
}
