package dev.cordon.review.branches;

import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.git.remote.Origin;
import dev.cordon.platform.git.remote.Origins;
import dev.cordon.platform.git.remote.Remote;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.schemas.avro.ChangeDelivered;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.avro.WorkspaceReady;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.revwalk.RevWalk;

/**
 * A branch is superseded once it is merged into its base, or a later run for the same tracker item
 * has delivered a branch. One that has moved from the delivered commit is someone's work, and
 * stays.
 */
public final class Superseded {
  private static final int PAGE = 200;

  /** A superseded branch, or with a {@code problem} one that could not be looked at or deleted. */
  public record Branch(
      String run,
      String repo,
      String branch,
      String reason,
      boolean deleted,
      Optional<String> problem) {}

  private record Delivered(
      String run,
      String branch,
      ObjectId commit,
      Optional<String> base,
      Optional<String> successor) {}

  private final Runs runs;
  private final Origins origins;

  public Superseded(Runs runs, Origins origins) {
    this.runs = runs;
    this.origins = origins;
  }

  /** The superseded branches of runs that ended before a time. */
  public List<Branch> collect(Instant before, boolean delete) throws IOException {
    List<Branch> found = new ArrayList<>();
    for (Map.Entry<String, List<Delivered>> repo : delivered(before).entrySet()) {
      try {
        found.addAll(
            origins.with(
                Remote.parse(repo.getKey()),
                List.of(),
                Cancellation.ON_INTERRUPT,
                (origin, folder) -> collect(origin, repo.getKey(), repo.getValue(), delete)));
      } catch (RunFailure e) {
        found.add(
            new Branch("", repo.getKey(), "", "", false, Optional.ofNullable(e.getMessage())));
      }
    }
    return found;
  }

  private static List<Branch> collect(
      Origin origin, String repo, List<Delivered> all, boolean delete) throws IOException {
    List<Branch> found = new ArrayList<>();
    for (Delivered each : all) {
      Ref tip = origin.refs().get(Constants.R_HEADS + each.branch());
      if (tip == null || !each.commit().equals(tip.getObjectId())) {
        continue;
      }
      Optional<String> reason =
          isMerged(origin, each)
              ? Optional.of("merged")
              : each.successor().map("replaced by "::concat);
      if (reason.isEmpty()) {
        continue;
      }
      try {
        boolean deleted = delete && origin.deleteBranch(tip.getName(), each.commit());
        found.add(
            new Branch(each.run(), repo, each.branch(), reason.get(), deleted, Optional.empty()));
      } catch (RunFailure e) {
        found.add(
            new Branch(
                each.run(),
                repo,
                each.branch(),
                reason.get(),
                false,
                Optional.ofNullable(e.getMessage())));
      }
    }
    return found;
  }

  private static boolean isMerged(Origin origin, Delivered delivered) throws IOException {
    Optional<Ref> base = delivered.base().map(origin.refs()::get);
    if (base.isEmpty()) {
      return false;
    }
    origin.fetch(List.of(base.get()));
    try (RevWalk walk = new RevWalk(origin.objects())) {
      return origin.objects().getObjectDatabase().has(delivered.commit())
          && walk.isMergedInto(
              walk.parseCommit(delivered.commit()), walk.parseCommit(base.get().getObjectId()));
    }
  }

  /**
   * By repository. Forks are alternatives to their parent and to each other, so none replaces a
   * branch.
   */
  private Map<String, List<Delivered>> delivered(Instant before) throws IOException {
    Map<String, List<Delivered>> byRepo = new TreeMap<>();
    Map<List<Object>, String> newest = new HashMap<>();
    for (List<Run> page = after(Optional.empty());
        !page.isEmpty();
        page = after(Optional.of(page.get(page.size() - 1)))) {
      for (Run run : page) {
        Optional<String> commit = run.round().delivery().flatMap(ChangeDelivered::getCommit);
        if (commit.isEmpty()) {
          continue;
        }
        String repo = run.task().getRepo().orElseThrow();
        Optional<String> base = run.workspace().flatMap(WorkspaceReady::getBaseRef);
        Optional<List<Object>> subject =
            run.task()
                .getSource()
                .filter(source -> source.getKey().isPresent())
                .map(source -> List.of(repo, base, source));
        if (run.updatedAt().isBefore(before)) {
          byRepo
              .computeIfAbsent(repo, unused -> new ArrayList<>())
              .add(
                  new Delivered(
                      run.id().value(),
                      run.id().branch(),
                      ObjectId.fromString(commit.get()),
                      base,
                      subject.map(newest::get)));
        }
        if (run.accepted().getParent().isEmpty()) {
          subject.ifPresent(key -> newest.putIfAbsent(key, run.id().value()));
        }
      }
    }
    return byRepo;
  }

  private List<Run> after(Optional<Run> last) throws IOException {
    return runs.newest(Optional.of(RunState.delivered), last, PAGE);
  }
}
