package dev.cordon.workspace.duty;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import dev.cordon.platform.blob.FolderBlobs;
import dev.cordon.platform.disk.Space;
import dev.cordon.platform.git.Trees;
import dev.cordon.platform.git.remote.Transports;
import dev.cordon.platform.node.NodeDisk;
import dev.cordon.platform.node.SandboxClaim;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.schemas.avro.ChangeCaptured;
import dev.cordon.schemas.avro.NodeLost;
import dev.cordon.schemas.avro.RunAssigned;
import dev.cordon.schemas.avro.RunCancelled;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.WorkspaceReady;
import dev.cordon.schemas.avro.WorkspaceRemoved;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import dev.cordon.schemas.run.Story;
import dev.cordon.schemas.run.Writer;
import dev.cordon.workspace.runs.Workspaces;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.avro.specific.SpecificRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The duty against a real fold and a real disk. Its runs have no repository. */
class WorkspaceDutyTest {
  private final Story story = new Story(Task.newBuilder().setAgent("external")).admitted();
  private NodeDisk disk;
  private Workspaces workspaces;
  private WorkspaceDuty duty;
  private long free = Long.MAX_VALUE;

  @BeforeEach
  void start(@TempDir Path home) throws IOException {
    disk = new NodeDisk(home.resolve("node"));
    workspaces =
        new Workspaces(home, disk, new FolderBlobs(home.resolve("blobs")), Transports.ANONYMOUS);
    duty = dutyOf("n1");
    story.then(new RunAssigned("n1"), Writer.service("gateway"));
  }

  @Test
  void aCancelledRunIsCapturedBeforeItIsRemoved() throws Exception {
    assertThat(performOwed()).isInstanceOf(WorkspaceReady.class);
    assertThat(duty.owed(story.run(), story.now())).isEmpty();
    Files.writeString(disk.project(story.run().id()).resolve("work"), "so far");
    cancel();

    assertThat(((ChangeCaptured) performOwed()).getTree()).isNotEqualTo(Trees.EMPTY.name());
    assertThat(performOwed()).isInstanceOf(WorkspaceRemoved.class);
    assertThat(disk.runs()).isEmptyDirectory();
    assertThat(duty.owed(story.run(), story.now())).isEmpty();
  }

  @Test
  void aCheckoutThatStartsAfterTheRemovalMakesNothing() throws Exception {
    Run stale = story.run();
    WorkspaceDuty.Work prepare = owed();
    cancel();
    assertThat(performOwed()).isInstanceOf(WorkspaceRemoved.class);

    duty.perform(
        stale,
        prepare,
        (run, body) -> {
          throw new AssertionError("proposed " + body);
        });
    assertThat(disk.run(stale.id())).doesNotExist();
  }

  @Test
  void aCheckoutWhoseEventMayHaveCountedIsNotMadeAgain() throws Exception {
    assertThatThrownBy(
            () ->
                duty.perform(
                    story.run(),
                    owed(),
                    (run, body) -> {
                      throw new IOException("no answer");
                    }))
        .hasMessage("no answer");
    Path work = Files.createFile(disk.project(story.run().id()).resolve("work"));

    duty = dutyOf("n1");
    assertThat(performOwed()).isInstanceOf(WorkspaceReady.class);
    assertThat(work).exists();
  }

  @Test
  void aLostWorkspaceIsNotTakenForAnEmptyOne() throws Exception {
    performOwed();
    workspaces.remove(story.run().id());
    cancel();
    assertThatThrownBy(this::performOwed)
        .isInstanceOfSatisfying(
            RunFailure.class, failure -> assertThat(failure.name()).isEqualTo("workspace_lost"));
  }

  @Test
  void onAFullDiskACheckoutWaitsAndACancelledRunGivesUpItsCapture() throws Exception {
    free = 0;
    duty.perform(story.run(), owed(), (run, body) -> fail("proposed " + body));
    free = Long.MAX_VALUE;
    assertThat(performOwed()).isInstanceOf(WorkspaceReady.class);

    free = 0;
    cancel();
    assertThatThrownBy(this::performOwed)
        .isInstanceOfSatisfying(
            RunFailure.class, failure -> assertThat(failure.name()).isEqualTo("disk_full"));
  }

  @Test
  void aLostRunsFolderGoesOnceTheExecutorHasEndedItsSandboxes() throws Exception {
    performOwed();
    SandboxClaim claim = new SandboxClaim(disk, story.run().id());
    claim.make(story.sandboxed().run().epoch());
    story.then(new NodeLost("n1", "silent"), Writer.service("gateway"));

    duty.sweep();
    assertThat(disk.held()).containsExactly(story.run().id());

    claim.drop();
    duty.sweep();
    assertThat(disk.held()).isEmpty();
    assertThat(duty.owed(story.run(), story.now())).isEmpty();
  }

  @Test
  void aDiskThatKeepsFailingEndsTheRun() throws IOException {
    Files.createFile(disk.root());
    for (int i = 0; i < 10; i++) {
      assertThatThrownBy(this::performOwed).isInstanceOf(IOException.class);
    }
    assertThatThrownBy(this::performOwed)
        .isInstanceOfSatisfying(
            RunFailure.class, failure -> assertThat(failure.name()).isEqualTo("workspace_failed"));
  }

  @Test
  void aSweepKeepsOnlyThisNodesLiveRuns() throws Exception {
    performOwed();
    Files.createDirectories(disk.project(new RunId("unknown")));
    duty.sweep();
    assertThat(workspaces.disk().held()).containsExactly(story.run().id());
    dutyOf("n2").sweep();
    assertThat(workspaces.disk().held()).isEmpty();
  }

  private WorkspaceDuty dutyOf(String node) {
    return new WorkspaceDuty(
        node,
        workspaces,
        new Space(() -> free, 100),
        id -> Optional.of(story.run()).filter(run -> run.id().equals(id)));
  }

  private void cancel() {
    story.then(new RunCancelled(), "admin");
  }

  private WorkspaceDuty.Work owed() {
    List<WorkspaceDuty.Work> owed = duty.owed(story.run(), story.now());
    assertThat(owed).hasSize(1);
    return owed.get(0);
  }

  private SpecificRecord performOwed() throws IOException, InterruptedException {
    List<SpecificRecord> proposed = new ArrayList<>();
    duty.perform(
        story.run(),
        owed(),
        (run, body) -> {
          proposed.add(body);
          return new Outcome.Accepted(story.then(body, Story.NODE).run());
        });
    return proposed.get(0);
  }
}
