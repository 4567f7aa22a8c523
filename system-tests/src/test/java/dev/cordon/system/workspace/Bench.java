package dev.cordon.system.workspace;

import static dev.cordon.system.workspace.Shell.sh;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.cordon.evidence.change.ChangeRecorder;
import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.blob.FolderBlobs;
import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.git.remote.Transports;
import dev.cordon.platform.node.NodeDisk;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.review.push.BranchPusher;
import dev.cordon.schemas.avro.BlobRef;
import dev.cordon.schemas.run.RunId;
import dev.cordon.workspace.runs.Workspaces;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.atomic.AtomicInteger;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** A repository, a node, and the recorder and pusher that a change meets after it. */
final class Bench {
  static final Cancellation NEVER = () -> false;

  final Path root;
  final Path origin;
  final NodeDisk disk;
  final Blobs blobs;
  final Workspaces workspaces;
  private final AtomicInteger runs = new AtomicInteger();

  Bench(Path root) throws IOException {
    this(root, Transports.ANONYMOUS);
  }

  Bench(Path root, Transports transports) throws IOException {
    this.root = root;
    origin = Files.createDirectories(root.resolve("origin"));
    disk = new NodeDisk(root.resolve("node"));
    blobs = new FolderBlobs(root.resolve("blobs"));
    workspaces = new Workspaces(disk.root(), disk, blobs, transports);
  }

  /** Runs a script in the origin, commits what it left, and returns the commit. */
  String commit(String script) {
    return sh(
        origin,
        "[ -d .git ] || git init -q\n"
            + script
            + "\ngit add -A; git commit -q --allow-empty -m next; git rev-parse HEAD");
  }

  /** A run on the origin's HEAD, still to be prepared. */
  Trial run() {
    return new Trial(this, new RunId("run-" + runs.incrementAndGet())).repo(origin.toString());
  }

  BranchPusher pusher(Transports transports) {
    return new BranchPusher(blobs, root.resolve("review"), transports);
  }

  ChangeRecorder recorder() {
    return new ChangeRecorder(blobs, root.resolve("scratch"));
  }

  Path save(BlobRef blob) throws IOException {
    Path file = Files.createTempFile(root, "blob", null);
    try (InputStream in = blobs.open(blob)) {
      Files.copy(in, file, StandardCopyOption.REPLACE_EXISTING);
    }
    return file;
  }

  static RunFailure assertFails(String cause, ThrowingCallable work) {
    Throwable thrown = catchThrowable(work);
    assertThat(thrown).isInstanceOf(RunFailure.class);
    assertThat(((RunFailure) thrown).name()).as(thrown.getMessage()).isEqualTo(cause);
    return (RunFailure) thrown;
  }
}
