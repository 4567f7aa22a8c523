package dev.cordon.review.http;

import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.log.Runs;
import dev.cordon.review.approval.ReviewView;
import dev.cordon.review.validation.Validations;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.util.Optional;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Shows what leads a change's review, and starts its validation. */
@RestController
@RequestMapping("/v1/reviews/{id}")
public class ReviewRoutes {
  private final Runs runs;
  private final Validations validations;

  ReviewRoutes(Runs runs, Validations validations) {
    this.runs = runs;
    this.validations = validations;
  }

  @GetMapping
  ReviewView show(@PathVariable String id, @RequestParam Optional<Integer> round, Caller caller)
      throws IOException {
    Run run = Requests.run(runs, id);
    return ReviewView.of(run, Requests.recorded(run, round), caller);
  }

  @PostMapping("/validation")
  ResponseEntity<ReviewView> validate(@PathVariable String id, Caller caller)
      throws IOException, InterruptedException {
    Optional<String> refusal = validations.request(Requests.run(runs, id), caller);
    if (refusal.isPresent()) {
      throw Problem.conflict(refusal.get());
    }
    return ResponseEntity.accepted().body(show(id, Optional.empty(), caller));
  }
}
