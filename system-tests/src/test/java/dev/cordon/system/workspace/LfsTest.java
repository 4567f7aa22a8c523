package dev.cordon.system.workspace;

import static dev.cordon.system.workspace.Shell.sh;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.git.lfs.LfsFolder;
import dev.cordon.platform.git.lfs.LfsPointer;
import dev.cordon.platform.value.Digest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** LFS files, from the checkout to the delivered branch. */
class LfsTest {
  /** Leaves {@code a.bin} and {@code b.bin} as pointers to an object that holds "large". */
  static final String BASE =
      """
      echo '*.bin filter=lfs diff=lfs merge=lfs -text' > .gitattributes
      oid=$(echo large | sha256sum | cut -c1-64); folder=.git/lfs/objects/${oid:0:2}/${oid:2:2}
      mkdir -p $folder; echo large > $folder/$oid
      printf 'version https://git-lfs.github.com/spec/v1\\noid sha256:%s\\nsize 6\\n' $oid | tee a.bin > b.bin
      """;

  private Bench bench;
  private Forge forge;

  @BeforeEach
  void start(@TempDir Path root) throws IOException {
    bench = new Bench(root);
    forge = Forge.open(root);
    bench.commit(BASE);
  }

  @AfterEach
  void stop() {
    forge.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void objectsTravelWithTheChange(boolean remote) throws IOException {
    String repo = remote ? forge.url("origin") : bench.origin.toString();
    Trial run = bench.run().repo(repo).change("touch b.bin; echo more >> a.bin; : > empty.bin");
    assertThat(run.paths()).containsExactly("modified a.bin", "added empty.bin");
    assertThat(run.patch()).contains("+oid " + Digest.of("large\nmore\n"));
    assertThat(run.captured.getLfsObjects()).hasSize(1);
    assertThat(sh(bench.origin, "find .git/lfs -type f")).as("before delivery").hasLineCount(1);

    run.verify();
    sh(bench.root, "rm -r node/mirrors");
    assertThat(bench.run().repo(repo).ref("agent/run-1").prepare().sh("cat a.bin"))
        .isEqualTo("large\nmore");
  }

  @Test
  void gitInTheWorkspaceSeesPointers() throws IOException {
    Trial run = bench.run().change("touch -d yesterday b.bin; echo more >> a.bin");
    assertThat(run.sh("git status -s; git stash -q; cat a.bin; git stash pop -q; cat a.bin"))
        .isEqualTo(" M a.bin\nlarge\nlarge\nmore");
    assertThat(run.sh("git add -A; git write-tree")).isEqualTo(run.captured.getTree());
  }

  @ParameterizedTest
  @ValueSource(strings = {"rm .git/lfs/objects/*/*/*", "echo wrong | tee .git/lfs/objects/*/*/*"})
  void anObjectThatCannotBeHadStaysAPointer(String damage) throws IOException {
    sh(bench.origin, damage);
    for (String repo : List.of(forge.url("origin"), bench.origin.toString())) {
      Trial run = bench.run().repo(repo).change("cp a.bin c.bin").verify();
      assertThat(run.ready.getWarnings())
          .isNotEmpty()
          .allMatch(warning -> warning.contains("pointer"));
      assertThat(run.patch()).contains("+oid " + Digest.of("large\n"));
      assertThat(run.captured.getLfsObjects()).isEmpty();
    }
  }

  @Test
  void aChangeCannotHideTextByMovingItToLfs() throws IOException {
    Trial run =
        bench.run().change("echo '*.sh filter=lfs' >> .gitattributes; echo unsafe > run.sh");
    assertThat(run.patch()).contains("+unsafe");
    assertThat(run.captured.getWarnings()).singleElement().asString().endsWith("run.sh");
  }

  @Test
  void aPointerCannotFetchSomeOtherBlobOut() throws IOException {
    LfsPointer other = LfsPointer.of(bench.blobs.put("another run's evidence".getBytes(UTF_8)));
    bench.run().change("printf '" + new String(other.bytes(), UTF_8) + "' > c.bin").verify();
    assertThat(LfsFolder.of(bench.origin.resolve(".git")).has(other)).isFalse();
  }
}
