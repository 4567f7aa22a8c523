package dev.cordon.system.workspace;

import static dev.cordon.system.workspace.Bench.assertFails;
import static dev.cordon.system.workspace.Shell.sh;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.git.remote.Transports;
import dev.cordon.review.push.Push;
import dev.cordon.schemas.avro.BlobRef;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Delivery, to a checkout on this machine and to a server. */
class DeliveryTest {
  private Bench bench;
  private Forge forge;

  @BeforeEach
  void start(@TempDir Path root) throws Exception {
    bench = new Bench(root);
    forge = Forge.open(root);
    bench.commit("echo one > a");
  }

  @AfterEach
  void stop() {
    forge.close();
  }

  private Trial changed(boolean remote) throws IOException {
    return bench
        .run()
        .repo(remote ? forge.url("origin") : bench.origin.toString())
        .change("echo two > a");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void makesOneCommitOnTheBaseAndTouchesNothingElse(boolean remote) throws IOException {
    Trial run = changed(remote);
    String moved = bench.commit("echo b > b");
    sh(bench.origin, "echo mine > a");
    run.verify();
    assertThat(
            sh(
                bench.origin,
                "git log -1 --format='%P %s' agent/run-1; git rev-parse HEAD; git status -s"))
        .isEqualTo(run.base() + " Do the task\n" + moved + "\n M a");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void repeatingChangesNothingEvenOnceSomeoneHasBuiltOnIt(boolean remote) throws IOException {
    Trial run = changed(remote);
    String commit = run.deliver();
    sh(bench.root, "rm -rf review");
    assertThat(run.deliver()).isEqualTo(commit);
    String theirs = bench.commit("git checkout -q agent/run-1; echo three > a");
    assertThat(run.deliver()).isEqualTo(commit);
    assertThat(sh(bench.origin, "git rev-parse agent/run-1")).isEqualTo(theirs);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void neverMovesSomeoneElsesBranch(boolean remote) throws IOException {
    Trial run = changed(remote);
    sh(bench.origin, "git branch agent/run-1");
    assertFails("branch_exists", run::deliver);
    assertThat(sh(bench.origin, "git rev-parse agent/run-1")).isEqualTo(run.base());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void saysSoWhenAnotherBranchIsInTheWay(boolean remote) throws IOException {
    Trial run = changed(remote);
    sh(bench.origin, "git branch agent");
    assertFails("push_refused", run::deliver);
  }

  @Test
  void doesNotPublishABaseThatWasForcePushedAway() throws IOException {
    Trial earlier = changed(true);
    Trial run = changed(true);
    earlier.deliver();
    sh(bench.origin, "git branch -qD agent/run-1; git commit -q --amend -m rewritten");
    assertFails("base_gone", run::deliver);
    assertThat(sh(bench.origin, "git branch --list 'agent/*'")).isEmpty();
  }

  /** A bad node starts from a stranger's commit, and shows a diff that is harmless beside it. */
  @ParameterizedTest
  @ValueSource(strings = {"HEAD", "trunk", "refs/heads/trunk", "deleted-since", "a commit"})
  void doesNotBuildOnABaseThatTheTaskDidNotAskFor(String asked) throws IOException {
    sh(bench.origin, "git branch -M trunk");
    String honest = sh(bench.origin, "git rev-parse HEAD");
    bench.commit("git checkout -qb stranger; echo unreviewed > b");
    sh(bench.origin, "git checkout -q trunk");
    Push told = bench.run().repo(forge.url("origin")).ref("stranger").change("echo two > a").push();
    Push push =
        new Push(
            told.repo(),
            told.baseCommit(),
            Optional.of(asked.equals("a commit") ? honest : asked),
            told.branch(),
            told.tree(),
            told.pack(),
            told.message(),
            told.time());

    assertFails("base_gone", () -> bench.pusher(Transports.ANONYMOUS).push(push));
    assertThat(sh(bench.origin, "git branch --list 'agent/*'")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"release,release", "refs/heads/release,release", "gone,gone", "v1,", "abcdef12,"})
  void theBranchOfAPullRequestIsLookedUpInTheRepository(String asked, String branch)
      throws IOException {
    sh(bench.origin, "git branch release; git branch v1; git tag v1");
    Push push =
        new Push(
            bench.origin.toString(),
            Optional.empty(),
            Optional.of(asked),
            "agent/run-1",
            "",
            new BlobRef("", 0L),
            "",
            Instant.EPOCH);
    assertThat(bench.pusher(Transports.ANONYMOUS).branchOfStart(push))
        .isEqualTo(Optional.ofNullable(branch));
  }

  /** The hook stands for another replica, whose push of the same commit is a moment quicker. */
  @Test
  void losingARaceToAnotherReplicaIsNoFailure() throws IOException {
    Trial run = changed(true);
    sh(
        bench.origin,
        "f=.git/hooks/update; printf '#!/bin/sh\\ngit update-ref $1 $3' > $f; chmod +x $f");
    assertThat(run.deliver()).isEqualTo(sh(bench.origin, "git rev-parse agent/run-1"));
  }

  @Test
  void passesOnWhatTheServerSaysWhenItRefuses() throws IOException {
    Trial run = changed(true);
    sh(
        bench.origin,
        "f=.git/hooks/pre-receive; printf '#!/bin/sh\\necho frozen; exit 1' > $f; chmod +x $f");
    assertThat(assertFails("push_refused", run::deliver)).hasMessageContaining("frozen");
  }

  @Test
  void deliversToAServerThatHasNoCommit() throws IOException {
    sh(bench.origin, "git update-ref -d HEAD");
    assertThat(changed(true).verify().ready.getBaseCommit()).isEmpty();
  }
}
