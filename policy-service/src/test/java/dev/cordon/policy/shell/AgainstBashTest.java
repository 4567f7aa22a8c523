package dev.cordon.policy.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real Bash is the oracle. It only checks syntax and prints words; it starts no program. */
class AgainstBashTest {
  private static final int TRIES = Integer.getInteger("cordon.tries", 1500);
  private static final List<String> TOKENS =
      List.of(
          ("a~a~a~b~ ~ ~ ~ ~\n~\n~;~;~&~&&~|~(~)~{ ~; }~'~\"~\\~\\\n~#~$(~${a~}~$((1~))~<~>~2>&1~<<E~\nE\n"
                  + "~x=~if a; then ~; fi~for x in a; do ~; done~case a in a) ~;; esac~[[ a ~ ]]~! ~f() ")
              .split("~", -1));
  private static final List<String> PIECES =
      List.of(
          "a",
          "b",
          "{",
          "{",
          "}",
          "}",
          ",",
          ",",
          "{1..3}",
          "{a..c}",
          "{08..10}",
          "''",
          "'a b'",
          "\"{,\"",
          "\\,",
          "\\ ",
          "\\\n",
          "\"\\a\\\"\\$\"",
          "$'\\x41\\n\\101\\''",
          "$'a\\0b'",
          "$'\\cA\\q'",
          "é");

  @TempDir Path folder;

  @Test
  void whatBashRefusesDoesNotParseAndLittleElse() throws Exception {
    Random random = new Random(1);
    List<String> texts = Stream.generate(() -> pick(random, TOKENS, 8)).limit(TRIES).toList();
    Files.writeString(folder.resolve("texts"), String.join("\0", texts) + "\0");
    List<String> verdicts =
        bash(
            "while IFS= read -rd '' t; do e=$(\"$BASH\" -n -c -- \"$t\" 2>&1) && [[ $e != *syntax* && $e != *expected* ]]; printf '%s\\0' $?; done < texts");
    assertThat(verdicts).hasSameSizeAs(texts);
    List<String> onlyWeTake = new ArrayList<>();
    List<String> onlyBashTakes = new ArrayList<>();
    for (int i = 0; i < texts.size(); i++) {
      boolean parses = Script.parse(texts.get(i), new Budget()).error().isEmpty();
      if (parses != verdicts.get(i).equals("0")) {
        (parses ? onlyWeTake : onlyBashTakes).add(texts.get(i));
      }
    }
    long valid = verdicts.stream().filter("0"::equals).count();
    assertThat(valid).isGreaterThan(TRIES / 10);
    assertThat(onlyWeTake).isEmpty();
    assertThat(onlyBashTakes).hasSizeLessThan((int) valid / 20);
  }

  @Test
  void wordsComeOutAsBashMakesThem() throws Exception {
    Random random = new Random(1);
    List<String> commands =
        Stream.generate(() -> "show " + pick(random, PIECES, 6) + " end").limit(TRIES).toList();
    List<String> printed =
        bash("show() { printf '<%s>' show \"$@\"; printf '\\0'; }\n" + String.join("\n", commands));
    assertThat(printed).hasSameSizeAs(commands);
    for (int i = 0; i < commands.size(); i++) {
      assertThat(words(commands.get(i))).as(commands.get(i)).isEqualTo(printed.get(i));
    }
  }

  private static String words(String text) {
    Budget budget = new Budget();
    Statement.Simple command = (Statement.Simple) Script.parse(text, budget).statements().get(0);
    return command.words().stream()
        .flatMap(word -> Braces.expand(word, budget).stream())
        .map(word -> "<" + word.literal().orElseThrow() + ">")
        .collect(Collectors.joining());
  }

  private static String pick(Random random, List<String> from, int most) {
    return random
        .ints(1 + random.nextInt(most), 0, from.size())
        .mapToObj(from::get)
        .collect(Collectors.joining());
  }

  private List<String> bash(String script) throws IOException, InterruptedException {
    Files.writeString(folder.resolve("script"), script);
    Process bash =
        new ProcessBuilder("bash", "script")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    List<String> output =
        List.of(new String(bash.getInputStream().readAllBytes(), UTF_8).split("\0", -1));
    assertThat(bash.waitFor()).isZero();
    return output.subList(0, output.size() - 1);
  }
}
