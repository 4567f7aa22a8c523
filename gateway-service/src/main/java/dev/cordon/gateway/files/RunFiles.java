package dev.cordon.gateway.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.gateway.intake.CommandIntake;
import dev.cordon.gateway.link.NodeLink;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.http.SilenceLimit;
import dev.cordon.platform.http.door.LongPolls;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.node.FileChange;
import dev.cordon.platform.node.FileEntry;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.schemas.avro.BlobRef;
import dev.cordon.schemas.avro.FileMoved;
import dev.cordon.schemas.avro.FileRemoved;
import dev.cordon.schemas.avro.FileWritten;
import dev.cordon.schemas.avro.FolderMade;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import dev.cordon.schemas.run.SandboxPath;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.avro.specific.SpecificRecord;
import tools.jackson.databind.JsonNode;

/**
 * Reads and changes the files of a run's sandbox. Each change is an event, which holds names, sizes
 * and digests and never contents. What the sandbox refuses is a {@link Problem} whose title says
 * why, such as {@code not_found} or {@code exists}.
 */
public final class RunFiles {
  private static final Duration PREPARATION = Duration.ofSeconds(50);
  private static final Duration SILENCE = Duration.ofSeconds(45);
  private static final int MAX_PATH_BYTES = 4095;
  private static final int MAX_LISTING_BYTES = 32 << 20;

  private final Runs runs;
  private final Proposals proposals;
  private final NodeLink nodes;
  private final LongPolls polls;

  public RunFiles(Runs runs, Proposals proposals, NodeLink nodes, LongPolls polls) {
    this.runs = runs;
    this.proposals = proposals;
    this.nodes = nodes;
    this.polls = polls;
  }

  /** Reads a path from a request, in which a relative one starts at {@code folder}. */
  public static SandboxPath path(SandboxPath folder, String written) {
    if (written.isEmpty() || written.indexOf('\0') >= 0) {
      throw Problem.badInput("path must name a file, and hold no NUL");
    }
    SandboxPath path = folder.resolve(written);
    if (path.value().getBytes(UTF_8).length > MAX_PATH_BYTES) {
      throw Problem.badInput("a path has at most " + MAX_PATH_BYTES + " bytes");
    }
    return path;
  }

  /** The caller closes the stream. */
  public InputStream read(RunId id, SandboxPath path) throws IOException, InterruptedException {
    return new SilenceLimit(nodes.read(ready(id), path), SILENCE);
  }

  /**
   * Writes a file, and returns its size and digest.
   *
   * @param length what the sender says that it will send, or -1
   */
  public BlobRef write(RunId id, SandboxPath path, InputStream content, long length, Caller caller)
      throws IOException, InterruptedException {
    Run run = ready(id);
    BlobRef written = nodes.write(run, path, content, length);
    note(run, new FileWritten(path.value(), written), caller);
    return written;
  }

  public FileEntry stat(RunId id, SandboxPath path) throws IOException, InterruptedException {
    return entries(id, route("stat", path)).stream()
        .findFirst()
        .orElseThrow(() -> new IOException("the node's answer is empty"));
  }

  /** What a folder holds, so many levels down, in the order of the paths. */
  public List<FileEntry> list(RunId id, SandboxPath folder, int depth)
      throws IOException, InterruptedException {
    if (depth < 1) {
      throw Problem.badInput("depth must be 1 or more");
    }
    return entries(id, route("list", folder) + "&depth=" + Math.min(depth, FileEntry.DEEPEST));
  }

  public FileEntry makeFolder(RunId id, SandboxPath path, Caller caller)
      throws IOException, InterruptedException {
    Run run = ready(id);
    nodes.send(run, route("folder", path), new byte[0]);
    note(run, new FolderMade(path.value()), caller);
    return stat(id, path);
  }

  public FileEntry move(RunId id, SandboxPath from, SandboxPath to, Caller caller)
      throws IOException, InterruptedException {
    change(
        id,
        route("move", from),
        to.value(),
        partly -> new FileMoved(from.value(), to.value(), partly),
        caller);
    return stat(id, to);
  }

  public void remove(RunId id, SandboxPath path, Caller caller)
      throws IOException, InterruptedException {
    change(id, route("remove", path), "", partly -> new FileRemoved(path.value(), partly), caller);
  }

  /**
   * Tells of a folder's changes until the listener throws.
   *
   * @throws Problem when the watch cannot begin, or cannot go on without missing a change
   */
  public void watch(RunId id, SandboxPath folder, boolean recursive, FileChange.Listener listener)
      throws IOException, InterruptedException {
    try (NodeLines lines = lines(id, route("watch", folder) + "&recursive=" + recursive)) {
      while (!polls.haveEnded()) {
        JsonNode line =
            lines.next().orElseThrow(() -> Problem.unavailable("the run's node ended the watch"));
        if (line.has("ended")) {
          throw Problem.conflict(
              "the watch has ended: " + Excerpt.of(line.get("ended").asString(""), 500));
        }
        listener.hear(
            line.isMissingNode()
                ? Optional.empty()
                : Optional.of(NodeLines.as(FileChange.class, line)));
      }
    }
    throw Problem.unavailable("this server is stopping; watch again");
  }

  /** The run, once it has a sandbox that may be driven. */
  Run ready(RunId id) throws IOException, InterruptedException {
    CommandIntake.requireDriven(Requests.run(runs, id.value()));
    Predicate<Run> ready = now -> now.sandbox().isPresent() && now.state() == RunState.running;
    Run run = runs.await(id, PREPARATION, ready.or(Run::hasEnded));
    CommandIntake.requireDriven(run);
    if (!ready.test(run)) {
      throw Problem.unavailable("run " + id + " is still " + run.state() + "; try again");
    }
    return run;
  }

  /** A change that stopped halfway is on the record too. */
  private void change(
      RunId id, String route, String body, Function<Boolean, SpecificRecord> event, Caller caller)
      throws IOException, InterruptedException {
    Run run = ready(id);
    try {
      nodes.send(run, route, body.getBytes(UTF_8));
    } catch (Problem refused) {
      if (refused.title().equals("partly_done")) {
        note(run, event.apply(true), caller);
      }
      throw refused;
    }
    note(run, event.apply(false), caller);
  }

  private void note(Run run, SpecificRecord event, Caller caller)
      throws IOException, InterruptedException {
    if (proposals.as(caller.name()).propose(run, event) instanceof Outcome.Refused) {
      throw Problem.conflict("the run finished while the file was being written");
    }
  }

  private List<FileEntry> entries(RunId id, String route) throws IOException, InterruptedException {
    List<FileEntry> entries = new ArrayList<>();
    try (NodeLines lines = lines(id, route)) {
      for (Optional<JsonNode> line = lines.next(); line.isPresent(); line = lines.next()) {
        entries.add(NodeLines.as(FileEntry.class, line.get()));
        if (entries.size() > FileEntry.MOST_LISTED || lines.bytes() > MAX_LISTING_BYTES) {
          throw new IOException("the node's listing is over the limit");
        }
      }
    }
    return entries;
  }

  private NodeLines lines(RunId id, String route) throws IOException, InterruptedException {
    return new NodeLines(new SilenceLimit(nodes.open(ready(id), route), SILENCE));
  }

  private static String route(String verb, SandboxPath path) {
    return "tree/" + verb + "?path=" + URLEncoder.encode(path.value(), UTF_8);
  }
}
