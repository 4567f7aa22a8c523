package dev.cordon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class RehearsalTest {
  @Test
  void everyCommandGoesAllItsWay() throws IOException {
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    Screen out = new Screen(new ByteArrayOutputStream(), false, false);

    List<String> failed =
        Rehearsal.play(
            new Terminal(
                InputStream.nullInputStream(), false, out, new Screen(errors, false, false)));

    assertThat(failed).as(errors.toString(UTF_8)).isEmpty();
  }
}
