package dev.cordon.review.page.diff;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.review.page.text.Styled;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class PatchesTest {
  private static final String PATCH =
      """
      diff --git a/src/app.js b/src/app.js
      index 1111111..2222222 100644
      --- a/src/app.js
      +++ b/src/app.js
      @@ -7,3 +7,4 @@
       // start
      -const limit = 10;
      +const limit = 20;
      +diff --git a/not b/not
       end();
      diff --git a/old name "b/new\\t\\303\\251"
      old mode 100644
      new mode 100755
      similarity index 100%
      rename from old name
      rename to "new\\t\\303\\251"
      diff --git a/link b/link
      new file mode 120000
      index 0000000..3333333
      --- /dev/null
      +++ b/link
      @@ -0,0 +1 @@
      +../outside
      \\ No newline at end of file
      """;

  private final Patches patches = new Patches();

  @Test
  void aFilesLinesCannotPassForAnotherFile() throws IOException {
    List<PatchFile> files = patches.files(patch(PATCH));

    assertThat(files).extracting(PatchFile::path).containsExactly("src/app.js", "new\té", "link");
    assertThat(files).extracting(PatchFile::added).containsExactly(2, 0, 1);
    assertThat(files.get(1).from()).isEqualTo("old name");
    assertThat(files)
        .extracting(file -> file.oddity().orElse(""))
        .containsExactly("", "executable", "symbolic link");
  }

  @Test
  void linesHaveTheirNumbersAndFaceWhatTheyReplace() throws IOException {
    Hunks hunks = first(PATCH);

    assertThat(hunks.pairs().subList(1, 5))
        .extracting(
            pair -> (pair.left() == null ? "-" : pair.left().before()) + " " + pair.right().after())
        .containsExactly("7 7", "8 8", "- 9", "9 10");
  }

  @Test
  void theWordThatDiffersIsMarked() throws IOException {
    Hunks hunks = first("diff --git a/a b/a\n@@ -1 +1 @@\n-limit = 10;\n+limit = 20;\n");

    assertThat(hunks.lines().get(2).text().pieces())
        .filteredOn(piece -> piece.style().contains("differs"))
        .extracting(Styled.Piece::text)
        .containsExactly("20");
  }

  @Test
  void aLineThatIsCutSaysSo() throws IOException {
    Hunks hunks = first("diff --git a/a b/a\n@@ -0,0 +1 @@\n+" + "x".repeat(50_000) + "\n");

    assertThat(textOf(hunks.lines().get(1).text())).endsWith("40,001 more bytes, in the patch");
  }

  @Test
  void colouringNeverAddsOrDropsACharacter() {
    Random random = new Random(8);
    String[] parts = "/* */ // # \" ' ` \\ <!-- --> -- if x 1 ( : = \t \r \n 😀 é".split(" ", -1);
    for (String name : List.of("a.js", "a.py", "a.yaml", "a.html", "a.sql", "a.css", "a")) {
      for (int i = 0; i < 500; i++) {
        String text =
            random
                .ints(12, 0, parts.length)
                .mapToObj(at -> parts[at] + (random.nextBoolean() ? " " : ""))
                .collect(Collectors.joining());
        assertThat(textOf(Highlighter.whole(name, text))).isEqualTo(text);
      }
    }
  }

  private Hunks first(String text) throws IOException {
    return patches.hunks(patch(text), patches.files(patch(text)), 0).get(0);
  }

  private static Patch patch(String text) {
    return new Patch(text, () -> new ByteArrayInputStream(text.getBytes(UTF_8)));
  }

  private static String textOf(Styled styled) {
    return styled.pieces().stream().map(Styled.Piece::text).collect(Collectors.joining());
  }
}
