package dev.cordon.evidence.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.value.Digest;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.eclipse.jgit.util.io.BinaryHunkOutputStream;
import org.junit.jupiter.api.Test;

class PatchMeaningTest {
  private static final String CONTENT = "\0 a picture ".repeat(100);

  @Test
  void theSameBytesDeflatedAnotherWayAreTheSamePatch() throws IOException {
    assertThat(patch(CONTENT, 0, "+a")).isNotEqualTo(patch(CONTENT, 9, "+a"));
    assertThat(meaning(CONTENT, 0, "+a")).isEqualTo(meaning(CONTENT, 9, "+a"));
  }

  @Test
  void otherBytesOrOtherTextAreAnother() throws IOException {
    assertThat(meaning(CONTENT, 9, "+a"))
        .isNotEqualTo(meaning(CONTENT.replace('p', 'q'), 9, "+a"))
        .isNotEqualTo(meaning(CONTENT, 9, "+b"));
  }

  private static Digest meaning(String content, int level, String line) throws IOException {
    return PatchMeaning.of(new ByteArrayInputStream(patch(content, level, line)));
  }

  private static byte[] patch(String content, int level, String line) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(("GIT binary patch\nliteral " + content.length() + "\n").getBytes(UTF_8));
    Deflater deflater = new Deflater(level);
    try (OutputStream body = new DeflaterOutputStream(new BinaryHunkOutputStream(out), deflater)) {
      body.write(content.getBytes(UTF_8));
    }
    deflater.end();
    out.writeBytes(("\ndiff --git a/x b/x\n+literal 3\n" + line + "\n").getBytes(UTF_8));
    return out.toByteArray();
  }
}
