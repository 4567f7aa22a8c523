package dev.cordon.review.page.diff;

import dev.cordon.review.page.diff.Hunks.Kind;
import dev.cordon.review.page.diff.Hunks.Line;
import dev.cordon.review.page.text.Styled;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Marks the part of a line that differs from the line that it replaces. */
final class Emphasis {
  private Emphasis() {}

  /** Only where as many lines are added as removed is it clear which replaces which. */
  static void add(List<Line> lines) {
    for (int start = 0; start < lines.size(); ) {
      int middle = past(lines, start, Kind.removed);
      int end = past(lines, middle, Kind.added);
      for (int i = 0; middle - start == end - middle && i < middle - start; i++) {
        compare(lines, start + i, middle + i);
      }
      start = Math.max(end, start + 1);
    }
  }

  private static int past(List<Line> lines, int from, Kind kind) {
    int end = from;
    while (end < lines.size() && lines.get(end).kind() == kind) {
      end++;
    }
    return end;
  }

  private static void compare(List<Line> lines, int removed, int added) {
    String old = textOf(lines.get(removed));
    String now = textOf(lines.get(added));
    int shorter = Math.min(old.length(), now.length());
    int head = 0;
    while (head < shorter && old.charAt(head) == now.charAt(head)) {
      head++;
    }
    while (head > 0 && isInWord(old.charAt(head - 1))) {
      head--;
    }
    int tail = 0;
    while (head + tail < shorter
        && old.charAt(old.length() - 1 - tail) == now.charAt(now.length() - 1 - tail)) {
      tail++;
    }
    while (tail > 0 && isInWord(old.charAt(old.length() - tail))) {
      tail--;
    }
    if (3 * (head + tail) >= shorter && head + tail > 0) {
      lines.set(removed, marked(lines.get(removed), head, old.length() - tail));
      lines.set(added, marked(lines.get(added), head, now.length() - tail));
    }
  }

  /** Both halves of a surrogate pair count, so no mark falls between them. */
  private static boolean isInWord(char c) {
    return Character.isLetterOrDigit(c) || Character.isSurrogate(c);
  }

  private static Line marked(Line line, int from, int to) {
    List<Styled.Piece> pieces = new ArrayList<>();
    int at = 0;
    for (Styled.Piece piece : line.text().pieces()) {
      String text = piece.text();
      int start = Math.max(0, Math.min(text.length(), from - at));
      int end = Math.max(0, Math.min(text.length(), to - at));
      pieces.add(new Styled.Piece(text.substring(0, start), piece.style()));
      pieces.add(
          new Styled.Piece(text.substring(start, end), (piece.style() + " differs").strip()));
      pieces.add(new Styled.Piece(text.substring(end), piece.style()));
      at += text.length();
    }
    pieces.removeIf(piece -> piece.text().isEmpty());
    return new Line(line.kind(), line.before(), line.after(), new Styled(pieces));
  }

  private static String textOf(Line line) {
    return line.text().pieces().stream().map(Styled.Piece::text).collect(Collectors.joining());
  }
}
