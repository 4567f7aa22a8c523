package dev.cordon.gateway.http;

import dev.cordon.gateway.git.CloneIntake;
import dev.cordon.gateway.git.CloneOrder;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.avro.CloneProposed;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.run.Clone;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Makes a clone in a run's sandbox the run's checkout. */
@RestController
public class CloneRoute {
  private record View(String state, String repo, Optional<String> commit, String folder) {}

  private final Runs runs;
  private final CloneIntake clones;

  CloneRoute(Runs runs, CloneIntake clones) {
    this.runs = runs;
    this.clones = clones;
  }

  @PostMapping("/v1/runs/{id}/clone")
  View propose(
      @PathVariable String id,
      HttpServletRequest request,
      HttpServletResponse response,
      Caller caller)
      throws IOException, InterruptedException {
    Clone clone =
        clones.propose(
            Requests.run(runs, id).id(), CloneOrder.read(Requests.document(request)), caller);
    if (clone.refusal().isPresent()) {
      Failure failure = clone.refusal().get();
      throw new Problem(409, failure.getCause(), failure.getMessage());
    }
    response.setStatus(clone.adopted() ? 200 : 202);
    CloneProposed proposal = clone.proposal();
    return new View(
        clone.adopted() ? "adopted" : "pending",
        proposal.getRepo(),
        proposal.getCommit(),
        proposal.getFolder());
  }
}
