package dev.cordon.policy.http;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.document.Document;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Questions;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.log.Outputs;
import dev.cordon.platform.log.PastRun;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.log.Selection;
import dev.cordon.platform.store.Database;
import dev.cordon.platform.store.RunList;
import dev.cordon.policy.file.Policy;
import dev.cordon.policy.file.PolicyReader;
import dev.cordon.policy.replay.Difference;
import dev.cordon.policy.replay.Replayer;
import dev.cordon.policy.replay.Tally;
import dev.cordon.policy.suggest.Answers;
import dev.cordon.policy.suggest.Suggester;
import dev.cordon.schemas.avro.BlobRef;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Tries policies on past runs. The routes take a policy in the body, and store nothing. */
@RestController
public final class HistoryRoutes {
  private static final int MOST_RUNS = 1000;

  /** One page of a replay. {@code next} is what to pass as {@code after} for older runs. */
  public record Replayed(
      List<Difference> changed,
      List<Tally.Unsure> unsure,
      int runs,
      long decided,
      Optional<String> next) {}

  private final Runs runs;
  private final RunList list;
  private final Outputs outputs;
  private final Blobs blobs;
  private final InstantSource clock;

  HistoryRoutes(Runs runs, Database database, Outputs outputs, Blobs blobs, InstantSource clock) {
    this.runs = runs;
    this.list = new RunList(database);
    this.outputs = outputs;
    this.blobs = blobs;
    this.clock = clock;
  }

  /** With {@code pinned=true} and no body, each run is replayed under the one that it pinned. */
  @PostMapping("/v1/policies/replay")
  Replayed replay(HttpServletRequest request) throws IOException, InterruptedException {
    Map<String, String> parameters =
        Questions.parameters(request, List.of("after", "limit", "pinned"));
    byte[] body = Requests.body(request, PolicyReader.MAX_BYTES);
    String own = parameters.get("pinned");
    if (own != null && (!own.equals("true") || body.length > 0)) {
      throw Problem.badInput("give a policy in the body, or pinned=true and no body");
    }
    Optional<Policy> draft =
        own == null ? Optional.of(PolicyReader.read("policy", body)) : Optional.empty();
    Map<BlobRef, Policy> pinned = new HashMap<>();
    List<Tally> tallies = new ArrayList<>();
    outputs.catchUp();
    Optional<RunId> last =
        forEach(
            parameters,
            Questions.number(parameters, "limit", 100, MOST_RUNS),
            run -> {
              Policy policy = draft.isPresent() ? draft.get() : pinnedBy(run, pinned);
              tallies.add(Replayer.replay(policy, PastRun.of(run, runs.history(), outputs), blobs));
            });
    return new Replayed(
        tallies.stream()
            .flatMap(tally -> tally.changed().stream())
            .sorted(Difference.NEWLY_ALLOWED_FIRST)
            .toList(),
        tallies.stream().flatMap(tally -> tally.unsure().stream()).toList(),
        tallies.size(),
        tallies.stream().mapToLong(Tally::decided).sum(),
        last.map(RunId::value));
  }

  @PostMapping("/v1/policies/suggest")
  Suggester.Proposal suggest(HttpServletRequest request) throws IOException {
    Map<String, String> parameters =
        Questions.parameters(request, List.of("name", "min_runs", "limit"));
    String name = parameters.getOrDefault("name", "policy.yaml");
    if (!name.codePoints().allMatch(c -> c >= ' ')) {
      throw Problem.badInput("name is a file's name, with no control character");
    }
    String source = Document.decode(name, Requests.body(request, PolicyReader.MAX_BYTES));
    int least = Questions.number(parameters, "min_runs", 3, MOST_RUNS);
    Answers answers = new Answers(PolicyReader.read(name, source));
    forEach(
        parameters, Questions.number(parameters, "limit", MOST_RUNS, 10 * MOST_RUNS), answers::add);
    return Suggester.suggest(name, source, answers, least);
  }

  /**
   * Visits the newest of the selected runs that have a policy, and names the last if there may be
   * more.
   */
  private Optional<RunId> forEach(
      Map<String, String> parameters, int limit, Outputs.Visitor<Run> visitor) throws IOException {
    Selection selection = Questions.selection(parameters, runs, clock.instant());
    AtomicInteger visited = new AtomicInteger();
    return list.walk(
        Questions.run(parameters, "after", runs),
        row -> {
          Optional<Run> run =
              selection.admits(row.id().value(), row.createdAt())
                  ? runs.find(row.id())
                  : Optional.empty();
          if (run.isEmpty()
              || run.get().admission().isEmpty()
              || !selection.covers(Selection.Heading.of(run.get()))) {
            return true;
          }
          visitor.visit(run.get());
          return visited.incrementAndGet() < limit;
        });
  }

  private Policy pinnedBy(Run run, Map<BlobRef, Policy> known) throws IOException {
    BlobRef pinned = run.admission().orElseThrow().getPolicy();
    Policy policy = known.get(pinned);
    if (policy == null) {
      policy = PolicyReader.read(pinned.getDigest(), blobs.read(pinned));
      known.put(pinned, policy);
    }
    return policy;
  }
}
