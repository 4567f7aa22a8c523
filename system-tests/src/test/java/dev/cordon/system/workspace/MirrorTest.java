package dev.cordon.system.workspace;

import static dev.cordon.system.workspace.Bench.assertFails;
import static dev.cordon.system.workspace.Shell.sh;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One mirror of a server's repository, while that repository changes and many runs use it. */
class MirrorTest {
  private Bench bench;
  private Forge forge;

  @BeforeEach
  void start(@TempDir Path root) throws IOException {
    bench = new Bench(root);
    forge = Forge.open(root);
  }

  @AfterEach
  void stop() {
    forge.close();
  }

  private Trial run() {
    return bench.run().repo(forge.url("origin"));
  }

  @Test
  void resolvesEveryKindOfRef() throws IOException {
    String first = bench.commit("git checkout -qb trunk; echo one > a");
    String proposed = bench.commit("git checkout -q --detach; echo proposed > a");
    sh(bench.origin, "git update-ref refs/pull/7/head HEAD; git checkout -q trunk");
    bench.commit("echo two > a");
    assertThat(run().prepare().ready.getBaseRef()).hasValue("refs/heads/trunk");

    sh(bench.origin, "git tag -am one v1 HEAD^");
    assertThat(run().prepare().sh("git describe")).startsWith("v1-1-g");
    for (String ref : List.of("v1", first, first.substring(0, 7))) {
      assertThat(run().ref(ref).prepare().base()).as(ref).isEqualTo(first);
    }
    assertThat(run().ref("refs/pull/7/head").change("echo fixed > a").verify().base())
        .isEqualTo(proposed);
    assertFails("unknown_ref", () -> run().ref("refs/pull/8/head").prepare());
    assertFails("unknown_repository", () -> run().repo(forge.url("nothing")).prepare());
  }

  @Test
  void neverAnswersFromWhatTheServerNoLongerHas() throws IOException {
    String old = bench.commit("echo leaked > a");
    sh(bench.origin, "git branch topic");
    Trial before = run().ref("topic").prepare();
    String rewritten =
        sh(
            bench.origin,
            "git branch -qD topic; echo clean > a; git commit -qa --amend -m x; git branch topic/x; git rev-parse HEAD");

    Trial after = run().ref("topic/x").prepare();
    assertThat(after.base()).isEqualTo(rewritten);
    assertThat(after.sh("git cat-file --batch --batch-all-objects")).doesNotContain("leaked");
    assertFails("unknown_ref", () -> run().ref("topic").prepare());
    assertFails("unknown_ref", () -> run().ref(old).prepare());

    sh(bench.root, "git -C node/mirrors/v1/*/git gc -q --prune=now");
    assertThat(run().prepare().base()).isEqualTo(rewritten);
    sh(bench.root, "rm -r node/mirrors");
    assertThat(before.change("echo edited > a").patch()).contains("-leaked\n+edited");
  }

  @Test
  void fetchesNothingForASecondRun() throws IOException {
    bench.commit("echo one > a");
    run().prepare();
    int first = forge.requests.size();
    run().prepare();
    assertThat(forge.requests.size() - first).isLessThan(first);
  }

  @Test
  void staysSmallAndWholeOverManyFetches() throws IOException {
    for (int i = 0; i < 54; i++) {
      String head = bench.commit("echo " + i + " > a");
      Trial run = run().prepare();
      assertThat(run.base()).isEqualTo(head);
      bench.workspaces.remove(run.id);
    }
    assertThat(run().prepare().sh("git fsck --no-progress; git rev-list --count HEAD"))
        .isEqualTo("54");
    assertThat(sh(bench.root, "ls node/mirrors/v1/*/git/objects/pack/*.pack").lines())
        .hasSizeLessThan(10);
    assertThat(sh(bench.root, "ls node/mirrors/v1/*/history")).hasLineCount(8);
  }

  @Test
  void manyRunsAtOnceEachGetAWholeCommitWhileItIsRewritten() throws Exception {
    bench.commit("seq 1000 > shared; echo 0 > a");
    ExecutorService threads = Executors.newFixedThreadPool(12);
    try {
      List<Future<Trial>> runs = new ArrayList<>();
      for (int round = 1; round <= 6; round++) {
        for (int i = 0; i < 4; i++) {
          runs.add(threads.submit(() -> run().change("echo mine > b")));
        }
        sh(bench.origin, "echo %d > a; git commit -qa --amend -m x; git gc -q".formatted(round));
        runs.get(runs.size() - 4).get();
      }
      Set<String> bases = new HashSet<>();
      for (Future<Trial> each : runs) {
        Trial run = each.get();
        assertThat(run.sh("git fsck --no-progress; git status -s; git rev-parse HEAD"))
            .isEqualTo("?? b\n" + run.base());
        assertThat(run.paths()).containsExactly("added b");
        bases.add(run.base());
      }
      assertThat(bases).hasSizeGreaterThan(2);
    } finally {
      threads.shutdownNow();
    }
  }

  @Test
  void aRunIsCancelledWhileTheServerIsSilent() throws Exception {
    String head = bench.commit("echo one > a");
    forge.answering.acquire();
    assertThatThrownBy(
            () -> bench.workspaces.prepare(run().plan(), () -> !forge.requests.isEmpty()))
        .isInstanceOf(CancellationException.class);
    forge.answering.release();
    assertThat(run().prepare().base()).isEqualTo(head);
  }

  @Test
  void aServerThatIsDownFailsTheRunAndLeavesTheMirror() throws IOException {
    bench.commit("echo one > a");
    run().prepare();
    Trial later = run();
    forge.close();
    assertFails("repository_unreachable", later::prepare);
    assertThat(sh(bench.root, "git -C node/mirrors/v1/*/git rev-list --all --count"))
        .isEqualTo("1");
  }
}
