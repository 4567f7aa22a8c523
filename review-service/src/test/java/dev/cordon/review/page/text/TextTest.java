package dev.cordon.review.page.text;

import static org.assertj.core.api.Assertions.assertThat;

import gg.jte.output.StringOutput;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TextTest {
  @Test
  void noValueCanCloseAnAttributeOrHideACharacterInIt() {
    StringOutput html = new StringOutput();
    InertOutput output = new InertOutput(html);
    output.setContext("a", "title");

    output.writeUserContent("\" onclick=\"\u202e\n");

    assertThat(html.toString()).doesNotContain("\"", "<span").endsWith("[U+202E][LF]");
  }

  @Test
  void outputKeepsItsColoursAndCannotEraseOrConceal() {
    StringOutput html = new StringOutput();
    InertOutput output = new InertOutput(html);
    output.setContext("pre", null);

    TerminalText.of("\u001b[31m<b>\u001b[0;8mbad\rok\u001b[2K\r\n").writeTo(output);

    assertThat(html.toString())
        .isEqualTo(
            """
            <span class="red">&lt;b&gt;</span>bad<span class="unseen">CR</span>
            ok<span class="unseen">ESC</span>[2K
            """);
  }

  @Test
  void aFormLeadsOnlyToOurOwnPages() {
    assertThat(Links.own("/runs/a-1?tab=timeline")).isEqualTo("/runs/a-1?tab=timeline");
    assertThat(List.of("//other.test", "/\\other.test", "https://other.test", "/runs\r\nX: y", ""))
        .extracting(Links::own)
        .containsOnly("/");
  }

  @Test
  void aWindowKeepsWhatPagingTheWholeListWould() {
    for (int total : List.of(0, 1, 100, 101, 2000)) {
      List<Integer> all = IntStream.range(0, total).boxed().toList();
      for (int wanted : List.of(1, 2, 20, Integer.MAX_VALUE)) {
        Window<Integer> window = new Window<>(wanted, 100);
        all.forEach(window::add);
        assertThat(window.page()).isEqualTo(Paged.of(all, wanted, 100));
      }
    }
  }
}
