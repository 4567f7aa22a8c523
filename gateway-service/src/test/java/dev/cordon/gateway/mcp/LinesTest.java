package dev.cordon.gateway.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LinesTest {
  @Test
  void followingTheNotesGivesBackTheWholeText() throws IOException {
    Random random = new Random(1);
    for (int trial = 0; trial < 20; trial++) {
      StringBuilder text = new StringBuilder();
      while (text.length() < 60_000) {
        text.append("é🙂x".repeat(random.nextInt(900)))
            .append(random.nextBoolean() ? "\n" : "\r\n");
      }
      text.append(random.nextBoolean() ? "no line end" : "");
      int limit = 1 + random.nextInt(40);
      Lines page = page(text.toString(), 1, limit);
      StringBuilder read = new StringBuilder(page.text());
      while (page.note().isPresent()) {
        page =
            page(text.toString(), Integer.parseInt(page.note().get().replaceAll("\\D", "")), limit);
        read.append(page.text());
      }
      assertThat(read.toString()).isEqualTo(text.toString());
    }
  }

  @Test
  void aLineLongerThanAPageIsCutAndSaysSo() throws IOException {
    Lines page = page("x".repeat(Lines.MAX_BYTES + 1) + "\nnext\n", 1, 5);
    assertThat(page.text()).hasSize(Lines.MAX_BYTES);
    assertThat(page.note().orElseThrow()).contains("line 1 is cut", "offset 2");
  }

  @Test
  void anOffsetPastTheEndIsNotTakenForAnEmptyFile() throws IOException {
    assertThat(page("a\nb", 3, 1).note()).contains("the last line is 2");
    assertThat(page("", 1, 1).note()).contains("empty");
  }

  private static Lines page(String text, int first, int limit) throws IOException {
    return Lines.of(new ByteArrayInputStream(text.getBytes(UTF_8)), first, limit);
  }
}
