package dev.cordon.system.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.workspace.disk.Removal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.AfterFailureMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Random repositories and random edits, on which native git must agree at every step. */
class RandomChangesTest {
  private static final List<String> FOLDERS =
      List.of("a", "a.b", "a b", "build", "\\xc3\\xa9", "\\xff");
  private static final List<String> NAMES =
      List.of(
          "a",
          "a.b",
          "a0",
          "a b",
          "build",
          "x.log",
          "y.txt",
          "z.bat",
          "\\xc3\\xa9",
          "\\xe6\\xbc\\xa2.txt",
          "\\xff",
          "q\"q",
          "t\\tt",
          "n\\nn",
          "b\\\\s",
          "-dash",
          "[x]",
          "*",
          "end ",
          "#h",
          "!e");
  private static final List<String> IGNORES =
      List.of(
          "*.log",
          "!x.log",
          "build/",
          "/a",
          "a/**",
          "**/y.txt",
          "!a",
          "a/**/a0",
          "?",
          "[a-c]*",
          "[!a]*.txt",
          "\\\\[x]",
          "\\\\*",
          "end\\\\ ",
          "a0  ",
          "#h",
          "\\\\#h",
          "\\\\!e",
          "\\xc3\\xa9",
          "??",
          "*/",
          "!*/",
          "[[:punct:]]*",
          "a b/*",
          "z.bat\\r");
  private static final List<String> ATTRIBUTES =
      List.of(
          "* text=auto",
          "*.bat text=auto eol=crlf",
          "*.log -text",
          "a* binary",
          "a0 !text",
          "\"a b\" -text");
  private static final List<String> PIECES =
      List.of(
          "one\\n",
          "two\\n",
          "three\\n",
          "four\\r\\n",
          "\\n",
          "no end",
          "-- a/x\\n",
          "\\\\ No\\n",
          "\\xfe\\n");

  @Property(
      tries = 40,
      seed = "4",
      shrinking = ShrinkingMode.OFF,
      afterFailure = AfterFailureMode.RANDOM_SEED)
  void nativeGitAgrees(@ForAll Random random) throws IOException {
    Path root = Files.createTempDirectory("changes");
    try {
      Bench bench = new Bench(root);
      String made = edits(random, 14);
      String edits = edits(random, 14);
      bench.commit(made + "git add -Af\n" + rules(random, ".gitattributes", ATTRIBUTES, 2));
      Shell.sh(bench.origin, "git add --renormalize .; git commit -q --allow-empty -m normal");
      Shell.sh(root, "git clone -q origin native; git clone -q origin applied");
      Trial run = bench.run().prepare();
      run.sh("diff -r --no-dereference -x .git . " + root.resolve("native"));
      assertThat(run.sh("git status --short --untracked-files=no")).as(made).isEmpty();

      run.change(edits).verify();

      assertThat(Shell.sh(bench.origin, "git ls-tree -r " + run.captured.getTree()))
          .as("%s%nthen%n%s", made, edits)
          .isEqualTo(run.sh("git add -A; git ls-tree -r $(git write-tree)"));
      Path patch = bench.save(run.recorded.getPatch());
      assertThat(
              Shell.sh(
                  root.resolve("applied"),
                  "git apply --index --allow-empty --whitespace=nowarn "
                      + patch
                      + "; git write-tree"))
          .isEqualTo(run.captured.getTree());
    } finally {
      Removal.remove(root);
    }
  }

  private static String edits(Random random, int count) {
    StringBuilder script =
        new StringBuilder(
            """
            room() { p=.; IFS=/ read -rd '' -a parts < <(printf '%s\\0' "${1#./}")
              for part in "${parts[@]}"; do [ -d "$p" ] && [ ! -L "$p" ] || { rm -f "$p"; mkdir "$p"; }; p=$p/$part; done
              rm -rf "$p"; }
            pick() { mapfile -d '' all < <(find . -name '.git*' -prune -o -type f -print0 | sort -z)
              [ ${#all[@]} -gt 0 ] && f=${all[$1 % ${#all[@]}]}; }
            """);
    for (int i = 0; i < count; i++) {
      script.append(edit(random)).append('\n');
    }
    return script.toString();
  }

  private static String edit(Random random) {
    String folder = random.nextBoolean() ? "./" : "./" + any(random, FOLDERS) + "/";
    String path = "$'" + folder + (random.nextInt(4) == 0 ? "a/" : "") + any(random, NAMES) + "'";
    String room = "room " + path + "; ";
    String picked = "if pick " + random.nextInt(1000) + "; then %s; fi";
    return switch (random.nextInt(12)) {
      case 0 -> room + "ln -s -- $'" + any(random, NAMES) + "' " + path;
      case 1 -> room + "printf 'a\\0%s\\r\\n' " + random.nextInt() + " > " + path;
      case 2 ->
          picked.formatted("chmod " + any(random, List.of("755", "644", "744", "654")) + " \"$f\"");
      case 3 -> picked.formatted("rm \"$f\"");
      case 4 -> picked.formatted("mv \"$f\" .git/moved; " + room + "mv .git/moved " + path);
      case 5, 6 -> picked.formatted("printf %%s %s >> \"$f\"".formatted(text(random, 3)));
      case 7 -> picked.formatted("sed -i '2d; 5s/^/edited /' \"$f\"");
      case 8 ->
          "room $'" + folder + ".gitignore'; " + rules(random, folder + ".gitignore", IGNORES, 5);
      default -> room + "printf %s " + text(random, 25) + " > " + path;
    };
  }

  private static String rules(Random random, String file, List<String> choices, int most) {
    return "printf %s $'" + some(random, choices, most, "\\n") + "' > $'" + file + "'";
  }

  private static String text(Random random, int most) {
    return "$'" + some(random, PIECES, most, "") + "'";
  }

  private static String some(Random random, List<String> choices, int most, String between) {
    return Stream.generate(() -> any(random, choices))
        .limit(random.nextInt(most + 1))
        .collect(Collectors.joining(between));
  }

  private static String any(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
