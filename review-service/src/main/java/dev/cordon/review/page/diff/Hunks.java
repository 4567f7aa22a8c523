package dev.cordon.review.page.diff;

import dev.cordon.review.page.text.Styled;
import dev.cordon.review.page.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * As many of a file's changed lines as one page takes.
 *
 * @param next how many lines to pass over for the rest, if there is more
 */
public record Hunks(List<Line> lines, Optional<Integer> next) {
  static final int LONGEST_LINE = 10_000;
  private static final int MOST_LINES = 2000;
  private static final int MOST_CHARACTERS = 400_000;
  private static final Pattern HEADER = Pattern.compile("@@ -(\\d+)\\S* \\+(\\d+)");

  /** What a line is. Each is also a class of the style sheet. */
  public enum Kind {
    hunk,
    same,
    removed,
    added,
    note
  }

  /**
   * One line.
   *
   * @param before its number in the old file, or 0
   * @param after its number in the new file, or 0
   */
  public record Line(Kind kind, int before, int after, Styled text) {
    public boolean isCode() {
      return kind != Kind.hunk && kind != Kind.note;
    }
  }

  /** Two lines side by side. A line that is in both files, or in neither, is on both sides. */
  public record Pair(@Nullable Line left, @Nullable Line right) {}

  static Hunks read(PatchLines patch, PatchFile file, int from) throws IOException {
    List<Line> lines = new ArrayList<>();
    Highlighter old = Highlighter.of(file.from());
    Highlighter now = Highlighter.of(file.path());
    int before = 0;
    int after = 0;
    int characters = 0;
    int read = 0;
    for (;
        read < file.lines()
            && lines.size() < MOST_LINES
            && characters < MOST_CHARACTERS
            && patch.next();
        read++) {
      char sign = patch.first();
      if (sign == '@') {
        Matcher header = HEADER.matcher(patch.text());
        if (header.lookingAt()) {
          before = Integer.parseInt(header.group(1)) - 1;
          after = Integer.parseInt(header.group(2)) - 1;
        }
        old = Highlighter.of(file.from());
        now = Highlighter.of(file.path());
      }
      before += sign == ' ' || sign == '-' ? 1 : 0;
      after += sign == ' ' || sign == '+' ? 1 : 0;
      if (read >= from) {
        String text = patch.text();
        characters += text.length();
        lines.add(
            switch (sign) {
              case '-' -> new Line(Kind.removed, before, 0, code(old, patch));
              case '+' -> new Line(Kind.added, 0, after, code(now, patch));
              case ' ' -> {
                code(old, patch); // It may open or close a comment on that side too.
                yield new Line(Kind.same, before, after, code(now, patch));
              }
              default -> new Line(sign == '@' ? Kind.hunk : Kind.note, 0, 0, Styled.lines(text));
            });
      }
    }
    Emphasis.add(lines);
    return new Hunks(lines, read < file.lines() ? Optional.of(read) : Optional.empty());
  }

  /** The lines side by side: each run of removed lines faces the added lines that follow it. */
  public List<Pair> pairs() {
    List<Pair> pairs = new ArrayList<>();
    int unmatched = 0;
    for (Line line : lines) {
      if (line.kind() == Kind.removed) {
        pairs.add(new Pair(line, null));
      } else if (line.kind() == Kind.added && unmatched < pairs.size()) {
        pairs.set(unmatched, new Pair(pairs.get(unmatched).left(), line));
        unmatched++;
      } else {
        pairs.add(new Pair(line.kind() == Kind.added ? null : line, line));
        unmatched = pairs.size();
      }
    }
    return pairs;
  }

  private static Styled code(Highlighter highlighter, PatchLines patch) {
    List<Styled.Piece> pieces = highlighter.line(patch.text().substring(1));
    if (patch.cut() > 0) {
      pieces.add(new Styled.Piece(Words.count(patch.cut(), "more byte") + ", in the patch", "cut"));
    }
    return new Styled(pieces);
  }
}
