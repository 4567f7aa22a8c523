package dev.cordon.review.http;

import dev.cordon.platform.document.InputError;
import dev.cordon.platform.http.Page;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.log.Runs;
import dev.cordon.review.approval.AnswerReader;
import dev.cordon.review.approval.Answers;
import dev.cordon.review.approval.ApprovalView;
import dev.cordon.review.approval.Ruling;
import dev.cordon.schemas.avro.ApprovalAnswer;
import dev.cordon.schemas.avro.ApprovalOutcome;
import dev.cordon.schemas.run.Approval;
import dev.cordon.schemas.run.Run;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Shows approvals, and takes answers to them. */
@RestController
@RequestMapping("/v1/approvals")
public class ApprovalRoutes {
  private static final List<String> STATES =
      Stream.concat(
              Stream.of(ApprovalView.PENDING),
              Stream.of(ApprovalOutcome.values())
                  .filter(outcome -> outcome != ApprovalOutcome.unknown)
                  .map(ApprovalOutcome::name))
          .toList();

  private static final Comparator<Approval> OLDEST_FIRST =
      Comparator.comparing(Approval::requestedAt).thenComparing(Approval::id);

  private final Runs runs;
  private final Answers answers;

  ApprovalRoutes(Runs runs, Answers answers) {
    this.runs = runs;
    this.answers = answers;
  }

  /** A page follows the time of {@code after}, which may have left the list since it was read. */
  @GetMapping
  Page<ApprovalView> list(
      @RequestParam Optional<String> run,
      @RequestParam Optional<String> state,
      @RequestParam Optional<String> after,
      @RequestParam(defaultValue = Page.DEFAULT_LIMIT) int limit,
      Caller caller)
      throws IOException {
    if (state.isPresent() && !STATES.contains(state.get())) {
      throw Problem.badInput("state is one of " + String.join(", ", STATES));
    }
    Collection<Run> among = run.isPresent() ? List.of(Requests.run(runs, run.get())) : runs.open();
    Optional<Approval> last = after.isPresent() ? Optional.of(find(after.get())) : Optional.empty();
    List<Approval> approvals =
        among.stream()
            .flatMap(each -> each.approvals().all().stream())
            .filter(each -> state.map(ApprovalView.stateOf(each)::equals).orElse(true))
            .filter(each -> last.map(seen -> OLDEST_FIRST.compare(each, seen) > 0).orElse(true))
            .sorted(OLDEST_FIRST)
            .toList();
    return Page.of(approvals, Approval::id, Optional.empty(), limit)
        .map(each -> ApprovalView.of(each, caller));
  }

  @GetMapping("/{id}")
  ApprovalView show(@PathVariable String id, Caller caller) throws IOException {
    return ApprovalView.of(find(id), caller);
  }

  @PostMapping("/{id}/decision")
  ApprovalView decide(@PathVariable String id, HttpServletRequest request, Caller caller)
      throws IOException, InterruptedException {
    ApprovalAnswer answer = AnswerReader.read(id, Requests.document(request));
    if (answers.submit(answer, caller) instanceof Ruling.Refused refused) {
      int status =
          switch (refused.cause()) {
            case no_such_approval -> 404;
            case wrong_decision -> 400;
            case not_allowed -> 403;
            case stale_digest, already_settled, blocked -> 409;
          };
      throw new Problem(status, refused.cause().name(), refused.message());
    }
    return show(id, caller);
  }

  private Approval find(String id) throws IOException {
    return answers
        .find(id)
        .orElseThrow(() -> Problem.notFound("there is no approval " + InputError.quote(id)));
  }
}
