package dev.cordon.system.workspace;

import static dev.cordon.system.workspace.Bench.assertFails;
import static dev.cordon.system.workspace.Shell.sh;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.schemas.avro.BlobRef;
import dev.cordon.schemas.avro.ChangeCaptured;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Packs that a faulty node might send. Neither a patch nor a branch may come of them. */
class UntrustedPackTest {
  private static final String HELPERS =
      """
      blob=$(echo new | git hash-object -w --stdin); old=$(git rev-parse HEAD:a)
      entry() { printf '%s %s\\0' "$1" "$2"; printf "$(sed 's/../\\\\x&/g' <<< $3)"; }
      tree() { git hash-object -w -t tree --literally --stdin; }
      """;

  private Bench bench;
  private Trial run;

  @BeforeEach
  void start(@TempDir Path root) throws IOException {
    bench = new Bench(root);
    bench.commit("echo old > a");
    run = bench.run().change("echo new > a");
  }

  @Test
  void aSoundPackFromNativeGitIsTaken() throws IOException {
    send("entry 100644 a $blob", "cat");
    assertThat(bench.recorder().record(run.ready.getBaseCommit(), run.captured))
        .isEqualTo(run.recorded);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "entry 100644 .git $blob",
        "entry 100644 .. $blob",
        "entry 100644 x/y $blob",
        "entry 40000 d $(entry 100644 .GiT $blob | tree)",
        "entry 100644 $'.g\\xe2\\x80\\x8cit' $blob",
        "entry 120000 .gitmodules $blob",
        "entry 100644 a $blob; entry 100644 a $old",
        "entry 100644 b $blob; entry 100644 a $old",
        "entry 100664 a $blob",
        "entry 100644 a $blob; entry 40000 empty $(tree < /dev/null)",
        "entry 100644 a $blob; entry 40000 d $(entry 40000 empty $(tree < /dev/null) | tree)",
        "entry 100644 a $(git rev-parse HEAD)",
        "entry 40000 a $blob",
        "printf 'not a tree'"
      })
  void aTreeThatGitWouldNotWriteIsRefused(String entries) throws IOException {
    send(entries, "cat");
    assertRefused("bad_change");
  }

  @ParameterizedTest
  @ValueSource(strings = {"$blob", "$old", "$(git rev-parse HEAD)", "$(git rev-parse HEAD:)"})
  void aPackThatLacksASideIsRefused(String object) throws IOException {
    send("entry 100644 a $blob", "grep -v " + object);
    assertRefused("bad_change");
  }

  @Test
  void aPackThatIsCutOrPaddedIsRefused() throws IOException {
    byte[] whole = bench.blobs.read(run.captured.getPack());
    for (int length : List.of(0, 11, 40, whole.length - 30, whole.length - 1, whole.length + 1)) {
      BlobRef pack = bench.blobs.put(Arrays.copyOf(whole, length));
      run.captured = captured(run.captured.getTree(), pack);
      assertRefused("bad_change");
    }
  }

  @Test
  void aFewTreesThatUnfoldIntoMillionsOfPathsAreRefused() throws IOException {
    send(
        """
        t=$(entry 100644 f $blob | tree)
        for level in $(seq 24); do t=$({ entry 40000 x $t; entry 40000 y $t; } | tree); done
        entry 40000 d $t""",
        "cat");
    assertRefused("change_too_large");
  }

  private void send(String entries, String filter) throws IOException {
    String tree =
        sh(
            bench.origin,
            HELPERS
                + "{ %s\n} | tree\n".formatted(entries)
                + "git cat-file --batch-all-objects --batch-check='%(objectname)' | "
                + filter
                + " | git pack-objects -q --window=0 --stdout > ../sent.pack");
    BlobRef pack = bench.blobs.put(Files.readAllBytes(bench.root.resolve("sent.pack")));
    run.captured = captured(tree, pack);
  }

  private static ChangeCaptured captured(String tree, BlobRef pack) {
    return ChangeCaptured.newBuilder()
        .setTree(tree)
        .setPack(pack)
        .setArtifacts(List.of())
        .setWarnings(List.of())
        .setLfsObjects(List.of())
        .build();
  }

  private void assertRefused(String cause) {
    assertFails(cause, () -> bench.recorder().record(run.ready.getBaseCommit(), run.captured));
    assertFails(cause, run::deliver);
    assertThat(sh(bench.origin, "git branch --list 'agent/*'")).isEmpty();
    assertThat(bench.root.resolve("scratch")).isEmptyDirectory();
  }
}
