package dev.cordon.system.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.git.remote.Transports;
import dev.cordon.review.push.Push;
import dev.cordon.schemas.avro.ChangeCaptured;
import dev.cordon.schemas.avro.ChangeRecorded;
import dev.cordon.schemas.avro.TaskReference;
import dev.cordon.schemas.avro.WorkspaceReady;
import dev.cordon.schemas.run.RunId;
import dev.cordon.workspace.runs.Plan;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One run on a {@link Bench}, from its checkout to its delivered branch. */
final class Trial {
  final RunId id;
  WorkspaceReady ready;
  ChangeCaptured captured;
  ChangeRecorded recorded;

  private final Bench bench;
  private Optional<String> repo = Optional.empty();
  private String ref = "HEAD";
  private boolean uncommitted;
  private final List<TaskReference> references = new ArrayList<>();
  private Map<String, Boolean> submodules = Map.of();
  private List<String> hidden = List.of();
  private List<String> scratch = List.of();
  private List<String> artifacts = List.of();

  Trial(Bench bench, RunId id) {
    this.bench = bench;
    this.id = id;
  }

  Trial repo(String location) {
    repo = Optional.ofNullable(location);
    return this;
  }

  Trial ref(String name) {
    ref = name;
    return this;
  }

  Trial uncommitted() {
    uncommitted = true;
    return this;
  }

  Trial reference(String location, String name, String at) {
    references.add(new TaskReference(location, name, at));
    return this;
  }

  Trial submodules(Map<String, Boolean> allowed) {
    submodules = allowed;
    return this;
  }

  Trial hidden(String... paths) {
    hidden = List.of(paths);
    return this;
  }

  Trial scratch(String... paths) {
    scratch = List.of(paths);
    return this;
  }

  Trial artifacts(String... paths) {
    artifacts = List.of(paths);
    return this;
  }

  Plan plan() {
    return new Plan(id, repo, ref, uncommitted, references, hidden, scratch, artifacts, submodules);
  }

  Trial prepare() throws IOException {
    ready = bench.workspaces.prepare(plan(), Bench.NEVER);
    return this;
  }

  String base() {
    return ready.getBaseCommit().orElseThrow();
  }

  /** Runs a script in the checkout. */
  String sh(String script) {
    return Shell.sh(bench.disk.project(id), script);
  }

  /** Does an agent's work, then captures and records the change. */
  Trial change(String script) throws IOException {
    if (ready == null) {
      prepare();
    }
    sh(script);
    captured = bench.workspaces.capture(plan(), Bench.NEVER);
    recorded = bench.recorder().record(ready.getBaseCommit(), captured);
    return this;
  }

  /** Each changed path, as {@code added a.txt}. */
  List<String> paths() {
    return recorded.getPaths().stream()
        .map(path -> path.getChange() + " " + path.getPath())
        .toList();
  }

  String patch() throws IOException {
    return new String(bench.blobs.read(recorded.getPatch()), UTF_8);
  }

  Push push() {
    return new Push(
        repo.orElseThrow(),
        ready.getBaseCommit(),
        ready.getBaseRef(),
        id.branch(),
        captured.getTree(),
        captured.getPack(),
        "Do the task",
        Instant.parse("2026-01-02T03:04:05Z"),
        captured.getLfsObjects());
  }

  String deliver() throws IOException {
    return bench.pusher(Transports.ANONYMOUS).push(push());
  }

  /** Has native git confirm that the patch and the delivered branch both give the captured tree. */
  Trial verify() throws IOException {
    String trees =
        Shell.sh(
            bench.origin,
            """
            export GIT_INDEX_FILE=$(mktemp -u -p '%s')
            git rev-parse '%s^{tree}'
            git fsck --strict --no-dangling --no-progress 2>&1 | sed '/^notice/d'
            git read-tree %s
            git apply --cached --allow-empty --whitespace=nowarn '%s'
            git write-tree
            """
                .formatted(
                    bench.root,
                    deliver(),
                    ready.getBaseCommit().orElse("--empty"),
                    bench.save(recorded.getPatch())));
    assertThat(trees.lines()).containsExactly(captured.getTree(), captured.getTree());
    return this;
  }
}
