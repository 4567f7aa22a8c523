package dev.cordon.gateway.mcp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class EditTest {
  @Test
  void bytesThatAreNotUtf8StayAndTheNewTextIsLiteral() {
    assertThat(edit("caf\u00e9 a.*b \u00ff", "a.*b", "$0\\", false))
        .isEqualTo("caf\u00e9 $0\\ \u00ff");
  }

  @Test
  void aFileWithCrlfKeepsItAndAMixedOneIsMatchedExactly() {
    assertThat(edit("a\r\nb\r\n", "a\nb", "c\nd\ne", false)).isEqualTo("c\r\nd\r\ne\r\n");
    assertThat(edit("a\r\nb\nc\n", "b\nc", "d\ne", false)).isEqualTo("a\r\nd\ne\n");
  }

  @Test
  void textThatIsMissingOrAmbiguousIsRefused() {
    assertThatThrownBy(() -> edit("abc", "x", "", true)).hasMessageContaining("not in the file");
    assertThatThrownBy(() -> edit("aaa", "aa", "", false)).hasMessageContaining("more than once");
    assertThatThrownBy(() -> edit("abc", "", "x", true)).hasMessageContaining("write_file");
    assertThat(edit("a-a", "a", "bb", true)).isEqualTo("bb-bb");
  }

  @Test
  void anEditCannotBlowAFileUp() {
    assertThatThrownBy(() -> edit("a".repeat(50_000), "a", "b".repeat(50_000), true))
        .hasMessageContaining("over the limit");
  }

  private static String edit(String file, String from, String to, boolean everywhere) {
    return new String(
        Edit.apply(
            file.getBytes(ISO_8859_1),
            from.getBytes(ISO_8859_1),
            to.getBytes(ISO_8859_1),
            everywhere),
        ISO_8859_1);
  }
}
