package dev.cordon.evidence.http;

import dev.cordon.evidence.change.SnapshotPatch;
import dev.cordon.platform.git.GitPath;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.service.Settings;
import dev.cordon.platform.service.Storage;
import dev.cordon.platform.snapshot.DamagedSnapshot;
import dev.cordon.platform.snapshot.SnapshotReader;
import dev.cordon.platform.snapshot.SnapshotStore;
import dev.cordon.platform.snapshot.Stored;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.Snapshot;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Serves the diff between two of a run's snapshots, for as long as they are kept. */
@RestController
public class SnapshotRoutes {
  private final Runs runs;
  private final SnapshotStore store;
  private final Path scratch;

  SnapshotRoutes(Runs runs, Settings settings, Storage storage) throws IOException {
    this.runs = runs;
    this.store = storage.snapshots();
    this.scratch = settings.folder("evidence");
  }

  @GetMapping("/v1/evidence/{id}/diff")
  void diff(
      @PathVariable String id,
      @RequestParam Optional<Integer> from,
      @RequestParam Optional<Integer> to,
      @RequestParam(defaultValue = "") String path,
      HttpServletResponse response)
      throws IOException, InterruptedException {
    Run run =
        runs.await(
            Requests.run(runs, id).id(),
            Duration.ofSeconds(50),
            now -> !now.keeping().holdsCommands());
    int last = to.orElse(run.keeping().snapshots().size());
    try (SnapshotReader reader = store.viewer(run.id())) {
      SnapshotPatch patch =
          new SnapshotPatch(
              reader,
              run.checkoutPlace(),
              root(run, from.orElse(Math.max(1, last - 1))),
              root(run, last),
              GitPath.of(inCheckout(run, path)));
      response.setContentType("text/x-diff");
      response.setHeader("Content-Disposition", "attachment");
      patch.writeTo(response.getOutputStream(), scratch);
    } catch (DamagedSnapshot e) {
      throw new Problem(410, "gone", String.valueOf(e.getMessage()));
    } catch (RunFailure e) {
      throw new Problem(422, e.name(), String.valueOf(e.getMessage()));
    }
  }

  private static String inCheckout(Run run, String path) {
    return Optional.of(path)
        .filter(written -> written.indexOf('\0') < 0)
        .flatMap(written -> run.checkout().resolve(written).below(run.checkout()))
        .orElseThrow(() -> Problem.badInput("path must lie in the checkout"));
  }

  private static Stored root(Run run, int number) throws IOException {
    return Stored.parse(
        run.keeping()
            .snapshot(number)
            .flatMap(Snapshot::root)
            .orElseThrow(() -> Problem.notFound("run " + run.id() + " has no snapshot " + number)));
  }
}
