package dev.cordon.review.page.diff;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cordon.platform.git.GitPath;
import dev.cordon.schemas.avro.PathChange;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the files in a patch of Cordon's own writing. A file's lines each start with a sign, so
 * none of them can pass for a header.
 */
final class PatchIndex {
  private static final String START = "diff --git ";
  private static final int LONGEST_HEADER = 1 << 20;
  private static final Pattern ESCAPE = Pattern.compile("\\\\([0-7]{3}|.)");

  private String path;
  private String from;
  private PathChange change = PathChange.modified;
  private String oldMode = "";
  private String newMode = "";
  private boolean binary;
  private int added;
  private int removed;
  private long offset;
  private long end;
  private int lines;

  /** Unless a rename follows, the two names are the same. */
  private PatchIndex(String names) {
    path = unquote(names.substring(0, names.length() / 2), "a/");
    from = path;
  }

  static List<PatchFile> of(InputStream patch) throws IOException {
    List<PatchFile> files = new ArrayList<>();
    PatchLines line = new PatchLines(patch, LONGEST_HEADER);
    PatchIndex file = null;
    while (line.next()) {
      if (line.first() == 'd' && line.text().startsWith(START)) {
        if (file != null) {
          files.add(file.finish(files.size()));
        }
        file = new PatchIndex(line.text().substring(START.length()));
        file.offset = line.position();
        file.end = line.position();
      } else if (file != null) {
        file.read(line);
      }
    }
    if (file != null) {
      files.add(file.finish(files.size()));
    }
    return files;
  }

  private void read(PatchLines line) {
    end = line.position();
    if (lines == 0 && !binary && line.first() != '@') {
      header(line.text());
      offset = end;
      return;
    }
    lines++;
    added += !binary && line.first() == '+' ? 1 : 0;
    removed += !binary && line.first() == '-' ? 1 : 0;
  }

  private void header(String text) {
    String last = text.substring(text.lastIndexOf(' ') + 1);
    if (text.startsWith("new file mode ") || text.startsWith("new mode ")) {
      newMode = last;
      change = text.startsWith("new file") ? PathChange.added : change;
    } else if (text.startsWith("deleted file mode ") || text.startsWith("old mode ")) {
      oldMode = last;
      change = text.startsWith("deleted") ? PathChange.deleted : change;
    } else if (text.startsWith("index ") && !last.contains(".")) {
      oldMode = last;
      newMode = last;
    } else if (text.startsWith("rename from ")) {
      from = unquote(text.substring("rename from ".length()), "");
      change = PathChange.renamed;
    } else if (text.startsWith("rename to ")) {
      path = unquote(text.substring("rename to ".length()), "");
    } else if (text.equals("GIT binary patch")) {
      binary = true;
    }
  }

  private PatchFile finish(int number) {
    return new PatchFile(
        number,
        path,
        from,
        change,
        oldMode,
        newMode,
        binary,
        added,
        removed,
        offset,
        end - offset,
        lines);
  }

  private static String unquote(String name, String prefix) {
    String raw =
        name.startsWith("\"")
            ? ESCAPE
                .matcher(name.substring(1, name.length() - 1))
                .replaceAll(escape -> Matcher.quoteReplacement(unescape(escape.group(1))))
            : name;
    return new GitPath(raw.substring(prefix.length())).toString();
  }

  private static String unescape(String code) {
    return switch (code) {
      case "t" -> "\t";
      case "n" -> "\n";
      case "r" -> "\r";
      default ->
          code.length() == 3
              ? new String(new byte[] {(byte) Integer.parseInt(code, 8)}, ISO_8859_1)
              : code;
    };
  }
}
