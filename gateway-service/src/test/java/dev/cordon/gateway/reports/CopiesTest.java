package dev.cordon.gateway.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.cordon.platform.bus.Letter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CopiesTest {
  private final List<String> sent = new ArrayList<>();
  private int failingSend;
  private final Copies copies =
      new Copies(
          letters -> {
            sent.add(String.join(" ", letters.stream().map(Letter::topic).toList()));
            if (sent.size() == failingSend) {
              throw new IOException("no answer came");
            }
          });

  @Test
  void differentRunsGoTogetherAndEachInItsOwnOrder() throws IOException {
    add("a1", "a2", "b1", "a3", "c1", "b2");

    copies.send();
    copies.send();

    assertThat(sent).containsExactly("a1 b1 c1", "a2 b2", "a3");
  }

  @Test
  void nothingOvertakesWhatMayNotBeStored() throws IOException {
    add("a1", "a2", "a3", "b1", "b2");
    failingSend = 2;

    assertThatIOException().isThrownBy(copies::send);
    copies.send();

    assertThat(sent).containsExactly("a1 b1", "a2 b2", "a2 b2", "a3");
  }

  private void add(String... names) {
    for (String name : names) {
      copies.add(name.substring(0, 1), new Letter(name, null, null, Map.of()));
    }
  }
}
