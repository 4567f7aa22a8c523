package dev.cordon.system.manual;

import dev.cordon.system.harness.Checkout;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The README, or a page under {@code docs/}. */
record Page(Path file) {
  static final Page README = new Page(Checkout.ROOT.resolve("README.md"));

  static List<Page> all() throws IOException {
    try (Stream<Path> files = Files.list(Checkout.ROOT.resolve("docs"))) {
      Stream<Page> docs =
          files.filter(file -> file.toString().endsWith(".md")).sorted().map(Page::new);
      return Stream.concat(Stream.of(README), docs).toList();
    }
  }

  String text() {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The text of each fenced block whose language matches the pattern. */
  List<String> blocks(String language) {
    return Pattern.compile("(?ms)^( *)```(?:" + language + ")\\b[^\\n]*\\n(.*?)^\\1```$")
        .matcher(text())
        .results()
        .map(block -> block.group(2).indent(-block.group(1).length()))
        .toList();
  }

  List<String> anchors() {
    return text()
        .lines()
        .filter(line -> line.matches("#+ .*"))
        .map(line -> line.replaceFirst("#+ ", "").toLowerCase(Locale.ROOT))
        .map(title -> title.replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  @Override
  public String toString() {
    return Checkout.ROOT.relativize(file).toString();
  }
}
