package dev.cordon.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.value.ShellWords;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class InertTest {
  @Test
  void whatCouldSteerOrHideIsWrittenOut() {
    assertThat(Inert.line("\033[2Jok\r\n\b")).isEqualTo("\\e[2Jok\\r\\n\\u{8}");
    for (int c : new int[] {0x9b, 0xa0, 0x200b, 0x202e, 0x2066, 0x2028, 0x3164, 0xfe0f, 0xe0041}) {
      assertThat(Inert.line(Character.toString(c)))
          .isEqualTo("\\u{" + Integer.toHexString(c) + "}");
    }
  }

  @Test
  void ordinaryWritingIsLeftAlone() {
    String text = "naïve\t日本語 שלום 🎉 a\\b";
    assertThat(Inert.line(text)).isEqualTo(text);
  }

  @Property(seed = "1", tries = 300)
  void noControlCharacterButTabGetsThrough(@ForAll byte[] bytes) {
    String shown = Inert.line(new String(bytes, StandardCharsets.ISO_8859_1));
    assertThat(shown.replace("\t", "")).doesNotContainPattern("[\\p{Cc}\\p{Cf}]");
  }

  @Property(seed = "1", tries = 300)
  void whereBytesAreSplitMakesNoDifference(
      @ForAll byte[] noise, @ForAll @IntRange(max = 9) int cut) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    all.writeBytes("é日🎉".getBytes(UTF_8));
    all.writeBytes(noise);
    byte[] bytes = all.toByteArray();
    TextStream whole = new TextStream();
    TextStream split = new TextStream();

    assertThat(
            split.add(Arrays.copyOf(bytes, cut))
                + split.add(Arrays.copyOfRange(bytes, cut, bytes.length))
                + split.finish())
        .startsWith("é日🎉")
        .isEqualTo(whole.add(bytes) + whole.finish());
  }

  @Test
  void aByteThatIsNotTextIsShownByNumber() {
    TextStream stream = new TextStream();
    assertThat(stream.add(new byte[] {'a', (byte) 0xff, (byte) 0xc3}) + stream.finish())
        .isEqualTo("a\\xff\\xc3");
  }

  @Test
  void oneWordIsBashTextAndSeveralAreQuoted() {
    assertThat(ShellWords.command(List.of("ls | wc"))).isEqualTo("ls | wc");
    assertThat(ShellWords.command(List.of("echo", "it's $HOME", "")))
        .isEqualTo("echo 'it'\\''s $HOME' ''");
    assertThat(ShellWords.command(List.of("A=1", "make", "B=2"))).isEqualTo("A=1 make B=2");
  }
}
