package dev.cordon.system.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.schemas.avro.Artifact;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The paths that a policy names: hidden, scratch, and artifacts. */
class PolicyPathsTest {
  private Bench bench;

  @BeforeEach
  void start(@TempDir Path root) throws IOException {
    bench = new Bench(root);
  }

  @Test
  void hiddenFilesAreNowhereInTheWorkspace() throws IOException {
    String clean = bench.commit("echo one > a");
    bench.commit("echo SECRET1 > .env; mkdir -p x/y; echo SECRET2 > x/y/k.pem; git tag -am v v1");
    bench.commit("git checkout -qb side; echo SECRET3 > .env; echo two > a");
    bench.commit("git checkout -q main; git merge -q --no-ff side; git tag -am v v2");
    Trial run = bench.run().hidden("/workspace/project/.env", "**/*.pem").prepare();

    assertThat(run.sh("git fsck --no-progress; git status -s; ls -A")).isEqualTo(".git\na");
    assertThat(run.sh("git cat-file --batch --batch-all-objects; git log -p"))
        .contains("+two")
        .doesNotContain("SECRET");
    assertThat(run.sh("git rev-list HEAD")).hasLineCount(5).endsWith(clean);
  }

  @ParameterizedTest
  @ValueSource(strings = {"true", "echo new > conf/.env", "mkdir conf/.env; touch conf/.env/x"})
  void hiddenFilesKeepTheirBaseVersion(String also) throws IOException {
    bench.commit("mkdir conf; echo SECRET > conf/.env; echo a > conf/app");
    Trial run = bench.run().hidden("conf/.env").change("echo b > conf/app; " + also).verify();
    assertThat(run.paths()).containsExactly("modified conf/app");
    assertThat(run.captured.getWarnings()).hasSize(also.equals("true") ? 0 : 1);
  }

  @Test
  void hiddenFilesStayWhenTheirFolderGoes() throws IOException {
    bench.commit("mkdir conf; echo SECRET > conf/.env; echo a > conf/app");
    Trial moved = bench.run().hidden("conf/.env").change("mv conf other").verify();
    assertThat(moved.paths()).containsExactly("renamed other/app");
    Trial replaced = bench.run().hidden("conf/.env").change("rm -r conf; echo b > conf").verify();
    assertThat(replaced.paths()).containsExactly("deleted conf/app");
    assertThat(replaced.captured.getWarnings()).singleElement().asString().endsWith(": conf");
  }

  @Test
  void scratchIsNeverCaptured() throws IOException {
    bench.commit("mkdir cache; echo a > cache/tracked; echo a > a");
    Trial run =
        bench
            .run()
            .scratch("cache", "**/node_modules")
            .change(
                "echo b | tee a cache/tracked > cache/new; mkdir -p x/node_modules; touch x/node_modules/m");
    assertThat(run.verify().paths()).containsExactly("modified a");
    assertThat(run.captured.getWarnings()).isEmpty();
  }

  @Test
  void artifactsAreEvidenceAndNotPartOfTheChange() throws IOException {
    bench.commit("echo target > .gitignore; mkdir shots; echo a > shots/tracked.png");
    Trial run =
        bench
            .run()
            .artifacts(
                "git diff", "shots/", "**/TEST-*.xml", "report.txt", "absent/", "command-log.jsonl")
            .change(
                """
                mkdir -p m/target; echo xml > m/target/TEST-a.xml; touch m/target/a.jar report.txt
                echo b | tee shots/tracked.png > shots/new.png
                """);
    assertThat(run.verify().paths()).containsExactly("modified shots/tracked.png");
    assertThat(run.captured.getArtifacts())
        .extracting(Artifact::getPath)
        .containsExactly("m/target/TEST-a.xml", "report.txt", "shots/new.png", "shots/tracked.png");
    assertThat(bench.blobs.read(run.captured.getArtifacts().get(0).getContent()))
        .asString()
        .isEqualTo("xml\n");
    assertThat(run.captured.getWarnings()).containsExactly("No artifact was found at absent/");
  }

  @Test
  void artifactsAreNeverReadThroughALinkOrPastTheLimit() throws IOException {
    bench.commit("echo a > a");
    Shell.sh(bench.root, "mkdir outside; echo private > outside/f");
    Trial run =
        bench
            .run()
            .artifacts("linked/f", "out", "../../../../../outside")
            .change(
                "ln -s %1$s/outside linked; mkdir out; ln -s %1$s/outside/f out/f; truncate -s 101M out/big; mkfifo out/p"
                    .formatted(bench.root));
    assertThat(run.captured.getArtifacts()).isEmpty();
    assertThat(run.captured.getWarnings())
        .contains(
            "Not kept as an artifact, as it is over 100 MiB: out/big",
            "Not kept as an artifact, as it is a link: out/f",
            "Not kept as an artifact, as it is not a file: out/p",
            "No artifact was found at linked/f");
  }
}
