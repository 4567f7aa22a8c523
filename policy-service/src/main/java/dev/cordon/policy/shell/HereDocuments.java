package dev.cordon.policy.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The here-documents whose bodies start on the next line. */
final class HereDocuments {
  private final Cursor in;
  private List<Redirect> waiting = new ArrayList<>();
  private boolean inSubstitution;
  private boolean outerWaiting;

  HereDocuments(Cursor in) {
    this.in = in;
  }

  void await(Redirect redirect) {
    waiting.add(redirect);
  }

  /** Versions of Bash differ on a here-document that crosses the edge of {@code $(...)}. */
  <T> T insideSubstitution(Supplier<T> read) {
    List<Redirect> outer = waiting;
    boolean wasInside = inSubstitution;
    boolean wasWaiting = outerWaiting;
    waiting = new ArrayList<>();
    inSubstitution = true;
    outerWaiting |= !outer.isEmpty();
    T result = read.get();
    if (!waiting.isEmpty()) {
      throw in.expected("a here-document's body");
    }
    waiting = outer;
    inSubstitution = wasInside;
    outerWaiting = wasWaiting;
    return result;
  }

  void readBodies() {
    if (outerWaiting) {
      throw in.expected("')' before a here-document's body");
    }
    for (Redirect redirect : waiting) {
      boolean quoted = redirect.target().isQuoted();
      String body = body(redirect, quoted);
      redirect.fill(
          quoted
              ? Word.of(new Word.Text(body, true))
              : in.nested(() -> new Parser(in.over(body)).words().expandedText()));
    }
    waiting.clear();
  }

  private String body(Redirect redirect, boolean quoted) {
    String delimiter =
        redirect.target().literal().orElseThrow(() -> in.expected("a plain delimiter"));
    StringBuilder body = new StringBuilder();
    while (in.peekRaw() != Cursor.END) {
      String whole = quoted ? in.rawUntil('\n') : joinedLine();
      in.nextRaw();
      String line = redirect.stripsTabs() ? whole.replaceFirst("^\t+", "") : whole;
      if (line.equals(delimiter) || whole.equals(delimiter)) {
        break;
      }
      if (inSubstitution && line.startsWith(delimiter) && line.contains(")")) {
        throw in.expected("a delimiter on a line of its own");
      }
      body.append(line).append('\n');
    }
    return body.toString();
  }

  private String joinedLine() {
    StringBuilder line = new StringBuilder();
    while (in.peek() != '\n' && in.peek() != Cursor.END) {
      char c = in.next();
      line.append(c);
      if (c == '\\' && in.peekRaw() != Cursor.END) {
        line.append(in.nextRaw());
      }
    }
    return line.toString();
  }
}
