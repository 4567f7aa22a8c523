package dev.cordon.system.workspace;

import static dev.cordon.system.workspace.Bench.assertFails;
import static dev.cordon.system.workspace.Shell.sh;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.schemas.avro.WorkspaceReady;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checkouts of repositories on this machine. */
class CheckoutTest {
  private Bench bench;

  @BeforeEach
  void start(@TempDir Path root) throws IOException {
    bench = new Bench(root);
  }

  @Test
  void ordinaryGitWorksWithNothingOutsideTheWorkspace() throws IOException {
    bench.commit("echo one > a");
    sh(bench.origin, "git tag -am first v1; git tag light");
    bench.commit("echo two >> a");
    Trial run = bench.run().prepare();
    sh(bench.root, "rm -rf origin node/mirrors node/runs/*/store");

    assertThat(run.sh("git fsck --strict --no-progress; git status -sb"))
        .isEqualTo("## agent/run-1");
    assertThat(run.sh("git blame -s a | cut -d' ' -f3-; git describe"))
        .startsWith("one\ntwo\nv1-1-g");
    String commit =
        "unset ${!GIT_AUTHOR@} ${!GIT_COMMITTER@}; echo three >> a; git commit -qam mine; ";
    assertThat(run.sh(commit + "git log --format=%s main.. ; git diff --name-only origin/main"))
        .isEqualTo("mine\na");
  }

  @Test
  void sharesNoFileWithTheMirror() throws IOException {
    bench.commit("echo one > a");
    Trial first = bench.run().prepare();
    assertThat(first.sh("find . -type f -links +1")).isEmpty();
    first.change("for f in .git/objects/pack/*; do echo junk > $f; done; echo two > a").verify();
    assertThat(bench.run().prepare().sh("git fsck --no-progress; git show HEAD:a"))
        .isEqualTo("one");
  }

  @Test
  void givesOnlyTheHistoryOfTheBase() throws IOException {
    bench.commit("echo one > a");
    String other = bench.commit("git checkout -qb other; echo private > b");
    bench.run().prepare();
    assertThat(
            bench.run().ref("main").prepare().sh("git cat-file --batch-check --batch-all-objects"))
        .hasLineCount(3)
        .doesNotContain(other);
  }

  @Test
  void resolvesEveryKindOfRef() throws IOException {
    String first = bench.commit("git checkout -qb trunk; echo one > a");
    sh(
        bench.origin,
        "git tag -am one 1.10; git branch topic/x; git update-ref refs/pull/7/head HEAD");
    String second = bench.commit("echo two > a");

    Trial head = bench.run().prepare();
    assertThat(head.base()).isEqualTo(second);
    assertThat(head.ready.getBaseRef()).hasValue("refs/heads/trunk");
    for (String ref :
        List.of(
            "1.10", "topic/x", "refs/heads/topic/x", "pull/7/head", first, first.substring(0, 7))) {
      assertThat(bench.run().ref(ref).prepare().base()).as(ref).isEqualTo(first);
    }
    assertThat(bench.run().ref(first).prepare().ready.getBaseRef()).isEmpty();
    assertThat(assertFails("unknown_ref", () -> bench.run().ref("main").prepare()))
        .hasMessageContaining("trunk");
    assertFails("unknown_ref", () -> bench.run().ref("0".repeat(40)).prepare());
    assertFails(
        "unknown_ref", () -> bench.run().ref(sh(bench.origin, "git rev-parse HEAD:a")).prepare());
  }

  @Test
  void namesARepositoryThatIsNotThere() {
    assertFails("unknown_repository", () -> bench.run().prepare());
    assertFails("unknown_repository", () -> bench.run().repo(bench.root + "/nothing").prepare());
  }

  @Test
  void startsFromNoRepositoryOrNoCommit() throws IOException {
    Trial none = bench.run().repo(null).change("echo a > a; git add a; git commit -qm first");
    assertThat(none.paths()).containsExactly("added a");
    assertThat(none.sh("git branch --show-current")).isEqualTo("agent/run-1");

    sh(bench.origin, "git init -q");
    assertThat(bench.run().change("true").recorded.getFiles()).isZero();
    assertThat(bench.run().change("echo a > a").verify().ready.getBaseCommit()).isEmpty();
  }

  @Test
  void makesOneBaseOfAPlainFolder() throws IOException {
    bench.commit(
        "mkdir sub; cd sub; echo a > a; chmod +x a; echo '*.o' > .gitignore; touch a.o; cd ..");
    Trial run = bench.run().repo(bench.origin + "/sub").change("echo b > a");
    assertThat(run.sh("git ls-tree --format='%(objectmode) %(path)' HEAD"))
        .isEqualTo("100644 .gitignore\n100755 a");
    assertThat(run.paths()).containsExactly("modified a");
    assertThat(bench.run().repo(bench.origin + "/sub").prepare().base()).isEqualTo(run.base());
  }

  @Test
  void neverHandsOutCordonsOwnFiles() throws IOException {
    bench.commit("echo a > a; ln -s ../node link");
    Trial other = bench.run().prepare();
    for (Path own :
        List.of(
            bench.disk.project(other.id),
            bench.disk.root(),
            bench.root,
            bench.origin.resolve("link"))) {
      assertFails("repository_refused", () -> bench.run().repo(own.toString()).prepare());
    }
  }

  @Test
  void takesShallowClonesAndLinkedWorktrees() throws IOException {
    bench.commit("echo one > a");
    String head = bench.commit("echo two > a");
    sh(
        bench.root,
        "git clone -q --depth 1 file://$PWD/origin shallow; git -C origin worktree add -q ../linked");

    Trial shallow = bench.run().repo(bench.root + "/shallow").change("echo three > a");
    assertThat(shallow.sh("git fsck --no-progress; git rev-list HEAD")).isEqualTo(head);
    assertThat(sh(bench.root, "git -C shallow show " + shallow.deliver() + ":a"))
        .isEqualTo("three");
    Trial linked = bench.run().repo(bench.root + "/linked").change("echo four > a").verify();
    assertThat(linked.ready.getBaseRef()).hasValue("refs/heads/linked");
  }

  @Test
  void bringsUncommittedFilesOnlyWhenAsked() throws IOException {
    String head =
        bench.commit("echo a > edited; echo b > gone; echo c > same; echo '*.o' > .gitignore");
    sh(
        bench.origin,
        "echo x >> edited; rm gone; touch new a.o notes .env; echo notes > .git/info/exclude");

    assertThat(bench.run().prepare().sh("ls; cat edited")).isEqualTo("edited\ngone\nsame\na");
    Trial run = bench.run().uncommitted().hidden(".env").change("true").verify();
    assertThat(run.base()).isEqualTo(head);
    assertThat(run.sh("git status --short --ignored")).isEqualTo(" M edited\n D gone\n?? new");
    assertThat(run.paths()).containsExactly("modified edited", "deleted gone", "added new");
  }

  @Test
  void checksOutReferencesBesideTheProject() throws IOException {
    String first = bench.commit("echo one > a; git checkout -qb old");
    bench.commit("git checkout -qb new; echo two > a");
    Trial run =
        bench
            .run()
            .reference(bench.origin.toString(), "old", "/workspace/specs/api")
            .change("true");
    assertThat(run.sh("cat ../specs/api/a; git -C ../specs/api rev-parse HEAD"))
        .isEqualTo("one\n" + first);
    assertThat(run.ready.getReferences()).containsExactly(Map.entry("/workspace/specs/api", first));
    assertThat(run.recorded.getFiles()).isZero();
    for (String at : List.of("/workspace", "/workspace/project/x", "/workspace/../x")) {
      assertFails(
          "bad_reference",
          () -> bench.run().reference(bench.origin.toString(), null, at).prepare());
    }
  }

  @Test
  void refusesACommitThatWouldWriteIntoGit() {
    bench.commit("echo a > config");
    sh(
        bench.origin,
        """
        tree=$(printf '040000 tree %s\\t.git\\n' $(git rev-parse HEAD^{tree}) | git mktree)
        git update-ref HEAD $(git commit-tree -m bad $tree)
        """);
    assertFails("unsafe_repository", () -> bench.run().prepare());
  }

  @Test
  void preparingAgainKeepsTheBaseAndTheWork() throws IOException {
    String first = bench.commit("echo one > a");
    Trial run = bench.run().artifacts("x").change("echo mine > a");
    WorkspaceReady ready = run.ready;
    bench.commit("echo two > a");
    assertThat(run.prepare().ready).isEqualTo(ready);
    assertThat(run.sh("cat a; git rev-parse HEAD")).isEqualTo("mine\n" + first);
  }

  @Test
  void stopsAtAnyPointAndStartsAgainCleanly() throws IOException {
    bench.commit("mkdir d; for i in $(seq 150); do echo $i > d/$i; done");
    int cancelled = 0;
    for (int checks = 0; checks < 400; checks = 2 * checks + 1) {
      Trial run = bench.run();
      AtomicInteger left = new AtomicInteger(checks);
      try {
        bench.workspaces.prepare(run.plan(), () -> left.getAndDecrement() <= 0);
      } catch (CancellationException e) {
        cancelled++;
      }
      assertThat(run.prepare().sh("git fsck --no-progress; git status -s; ls d | wc -l"))
          .isEqualTo("150");
      bench.workspaces.remove(run.id);
    }
    assertThat(cancelled).isGreaterThan(6);
    assertThat(bench.disk.runs()).isEmptyDirectory();
  }
}
