package dev.cordon.system.workspace;

import static dev.cordon.system.workspace.Shell.sh;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.git.remote.RepoName;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A repository with the submodule {@code lib}, which has the submodule {@code inner}. */
class SubmodulesTest {
  private Bench bench;
  private Forge forge;

  @BeforeEach
  void start(@TempDir Path root) throws IOException {
    bench = new Bench(root);
    forge = Forge.open(root);
    sh(
        root,
        """
        git init -q inner; cd inner; echo deep > d; git add .; git commit -qm d; cd ..
        git init -q lib; cd lib; echo pinned > l; echo SECRET > key; echo '*.o' > .gitignore
        git submodule -q add ../inner inner 2>/dev/null; git add .; git commit -qm l
        """);
    bench.commit("echo a > a; git submodule -q add ../lib lib 2>/dev/null");
    sh(root, "cd lib; echo newer > l; git commit -qam newer");
  }

  @AfterEach
  void stop() {
    forge.close();
  }

  private Trial run() {
    return bench.run().repo(forge.url("origin"));
  }

  @Test
  void areCheckedOutAtTheirPinnedCommits() throws IOException {
    Trial run = run().change("echo b > a; touch lib/built.o").verify();
    assertThat(
            run.sh(
                "cat lib/l lib/inner/d; git status -s; git submodule status --recursive | cut -c1"))
        .isEqualTo("pinned\ndeep\n M a");
    assertThat(run.paths()).containsExactly("modified a");
    assertThat(run.ready.getWarnings()).isEmpty();
    assertThat(run.captured.getWarnings()).isEmpty();
  }

  @Test
  void oneThatTheBindingsForbidIsLeftEmptyAtAnyDepth() throws IOException {
    String inner = RepoName.tryParse(forge.url("inner")).orElseThrow().text();
    Trial run = run().submodules(Map.of(inner, false)).prepare();

    assertThat(run.sh("cat lib/l; ls -A lib/inner")).isEqualTo("pinned");
    assertThat(run.ready.getWarnings()).singleElement().asString().contains("neither bound");
  }

  @Test
  void aLocalCheckoutGivesItsOwnCopy() throws IOException {
    sh(bench.root, "rm -rf lib");
    assertThat(bench.run().prepare().sh("cat lib/l")).isEqualTo("pinned");
  }

  @Test
  void editsInsideAreNamedAndLeftOut() throws IOException {
    Trial run = run().change("echo edited > lib/inner/d").verify();
    assertThat(run.paths()).isEmpty();
    assertThat(run.captured.getWarnings())
        .containsExactly("Edits inside a submodule are not part of the change: lib/inner");
  }

  @Test
  void removingOneIsAChange() throws IOException {
    assertThat(run().change("rm -rf lib .gitmodules").verify().paths())
        .containsExactly("deleted .gitmodules", "deleted lib");
    assertThat(run().change("rm -rf lib; echo file > lib").verify().paths())
        .containsExactly("modified lib");
  }

  @Test
  void hiddenPathsReachIntoThem() throws IOException {
    Trial run = run().hidden("lib/key").change("true");
    assertThat(run.sh("cd lib; ls; git cat-file --batch --batch-all-objects"))
        .contains("pinned")
        .doesNotContain("SECRET");
    assertThat(run.captured.getWarnings()).isEmpty();
  }

  @Test
  void aCommitCannotPointAtTheNodesDiskOrAnotherHost() throws IOException {
    try (Forge other = Forge.open(bench.root)) {
      for (String url :
          List.of(bench.root + "/lib", "file://" + bench.root + "/lib", other.url("lib"))) {
        bench.commit("git config -f .gitmodules submodule.lib.url " + url);
        Trial run = run().change("echo b > a").verify();
        assertThat(run.sh("ls -A lib")).isEmpty();
        assertThat(run.ready.getWarnings())
            .singleElement()
            .asString()
            .startsWith("The submodule lib is left empty.");
        assertThat(run.paths()).containsExactly("modified a");
      }
      assertThat(other.requests).isEmpty();
    }
  }
}
