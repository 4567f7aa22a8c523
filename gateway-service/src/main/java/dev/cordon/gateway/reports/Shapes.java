package dev.cordon.gateway.reports;

import dev.cordon.platform.snapshot.Stored;
import dev.cordon.schemas.avro.ActionRequested;
import dev.cordon.schemas.avro.BlobRef;
import dev.cordon.schemas.avro.ChangeCaptured;
import dev.cordon.schemas.avro.CloneAdopted;
import dev.cordon.schemas.avro.CloneRefused;
import dev.cordon.schemas.avro.ConversationOpened;
import dev.cordon.schemas.avro.OutputChunk;
import dev.cordon.schemas.avro.Parent;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunFailed;
import dev.cordon.schemas.avro.SnapshotTaken;
import dev.cordon.schemas.avro.Trace;
import dev.cordon.schemas.avro.TrafficChunk;
import dev.cordon.schemas.avro.Validated;
import dev.cordon.schemas.avro.WorkspaceReady;
import dev.cordon.schemas.run.Action;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.apache.avro.specific.SpecificRecordBase;
import org.jspecify.annotations.Nullable;

/**
 * Checks the parts of a report that other services act on. One that they could not read would be
 * tried for ever, and its run would never close.
 */
final class Shapes {
  private static final Pattern GIT_ID = Pattern.compile("[0-9a-f]{40}");
  private static final Pattern DIGEST = Pattern.compile("sha256:[0-9a-f]{64}");
  private static final Pattern REF = Pattern.compile("refs/[^\\p{Cntrl} ~^:?*\\[\\\\]{1,4096}");
  private static final Pattern ACTION = Pattern.compile("[\\w.-]{1,200}");
  private static final Pattern CAUSE = Pattern.compile("[a-z][a-z0-9_]{0,63}");

  /** Far more records than the limits on output and traffic let an honest node send. */
  private static final int MAX_SEQUENCE = 10_000_000;

  private Shapes() {}

  /** What is wrong with an event of a node's own run. */
  static Optional<String> fault(RunEvent event, Run run) {
    Object body = event.getBody();
    if (event.getRound() < 1 || event.getRound() > run.round().number()) {
      return Optional.of("the run has had no such round");
    }
    if (!blobsAreWellFormed(body)) {
      return Optional.of("it names a blob by no digest and size");
    }
    if (body instanceof WorkspaceReady ready) {
      return checkout(ready, run);
    }
    if (body instanceof CloneAdopted adopted) {
      return unless(
          adopted.getBaseRef().stream().allMatch(REF.asMatchPredicate()), "it names no ref");
    }
    if (body instanceof CloneRefused refused) {
      return unless(
          CAUSE.matcher(refused.getFailure().getCause()).matches(), "its cause is no word");
    }
    if (body instanceof ChangeCaptured capture) {
      return unless(GIT_ID.matcher(capture.getTree()).matches(), "its tree is no git id");
    }
    if (body instanceof ActionRequested request) {
      return unless(ACTION.matcher(request.getAction()).matches(), "its action's id is not valid");
    }
    if (body instanceof RunFailed failed) {
      return unless(
          CAUSE.matcher(failed.getFailure().getCause()).matches(), "its cause is no word");
    }
    if (body instanceof ConversationOpened opened) {
      // A fork, on any node, gives it to the agent's program as an argument.
      return unless(!opened.getConversation().startsWith("-"), "its conversation is an option");
    }
    return body instanceof SnapshotTaken taken
        ? taken.getRoot().flatMap(Shapes::root)
        : Optional.empty();
  }

  /** What is wrong with a chunk of output, a trace or a chunk of traffic. */
  static Optional<String> fault(Object output, Run run) {
    int sequence = (Integer) ((SpecificRecordBase) output).get("sequence");
    if (sequence < 0
        || sequence > MAX_SEQUENCE
        || (output instanceof OutputChunk chunk && chunk.getSkipped() < 0)) {
      return Optional.of("it has no place in the output");
    }
    return output instanceof TrafficChunk chunk
        ? unless(
            chunk.getSandbox() >= 1 && chunk.getSandbox() <= run.sandboxes(),
            "the run has had no such sandbox")
        : unless(
            commandOf(output, run)
                .filter(it -> it.action().state() == Action.State.cleared)
                .isPresent(),
            "the run has no such command that was cleared to run");
  }

  /** The command of a chunk of output or of a trace. */
  static Optional<Command> commandOf(Object output, Run run) {
    return run.commands()
        .find(
            output instanceof Trace trace
                ? trace.getCommand()
                : ((OutputChunk) output).getCommand());
  }

  private static Optional<String> checkout(WorkspaceReady ready, Run run) {
    Optional<String> pinned =
        run.accepted()
            .getParent()
            .flatMap(Parent::getBaseCommit)
            .or(() -> run.accepted().getValidates().flatMap(Validated::getBaseCommit));
    boolean wellFormed =
        Stream.concat(ready.getBaseCommit().stream(), ready.getReferences().values().stream())
                .allMatch(GIT_ID.asMatchPredicate())
            && ready.getBaseRef().stream().allMatch(REF.asMatchPredicate());
    return unless(wellFormed, "it names no commit or ref")
        .or(() -> unless(ready.getBranch().equals(run.id().branch()), "it is not the run's branch"))
        .or(
            () ->
                unless(
                    pinned.isEmpty() || pinned.equals(ready.getBaseCommit()),
                    "it is not the base of the run that this one comes from"));
  }

  private static Optional<String> root(String root) {
    try {
      Stored.parse(root);
      return Optional.empty();
    } catch (IOException e) {
      return Optional.of("its root is no place in a snapshot");
    }
  }

  private static boolean blobsAreWellFormed(@Nullable Object part) {
    if (part instanceof BlobRef blob) {
      return DIGEST.matcher(blob.getDigest()).matches() && blob.getSize() >= 0;
    }
    if (part instanceof SpecificRecord record) {
      return record.getSchema().getFields().stream()
          .allMatch(field -> blobsAreWellFormed(record.get(field.pos())));
    }
    return !(part instanceof List<?> items) || items.stream().allMatch(Shapes::blobsAreWellFormed);
  }

  private static Optional<String> unless(boolean condition, String fault) {
    return condition ? Optional.empty() : Optional.of(fault);
  }
}
