package dev.cordon.review.http.pages;

import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.http.FromPages;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.log.Outputs;
import dev.cordon.platform.log.Runs;
import dev.cordon.review.approval.AnswerReader;
import dev.cordon.review.approval.Answers;
import dev.cordon.review.approval.Ruling;
import dev.cordon.review.page.run.ApprovalPage;
import dev.cordon.review.page.text.Links;
import dev.cordon.review.validation.Validations;
import dev.cordon.schemas.avro.ApprovalAnswer;
import dev.cordon.schemas.avro.ApprovalKind;
import dev.cordon.schemas.avro.Verdict;
import dev.cordon.schemas.run.Approval;
import dev.cordon.schemas.run.Run;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Shows a held action, and takes what a reviewer's forms send. */
@RestController
@FromPages
public class ApprovalPages {
  private final Screens screens;
  private final Runs runs;
  private final Outputs outputs;
  private final Answers answers;
  private final Validations validations;

  ApprovalPages(
      Screens screens, Runs runs, Outputs outputs, Answers answers, Validations validations) {
    this.screens = screens;
    this.runs = runs;
    this.outputs = outputs;
    this.answers = answers;
    this.validations = validations;
  }

  @GetMapping("/approvals/{id}")
  void show(
      @PathVariable String id,
      HttpServletRequest request,
      HttpServletResponse response,
      Caller caller)
      throws IOException {
    Run run = runOf(id);
    Approval approval = run.approvals().find(id).orElseThrow(() -> missing(id));
    Screens.Screen screen = screens.of(request, response, caller);
    if (approval.request().getKind() == ApprovalKind.change) {
      Screens.redirect(
          response,
          Links.run(run.id()) + (approval.isPending() ? "" : "?round=" + approval.round()));
    } else if (!screen.isShownAlready(run.events())) {
      screen.show("approval", Map.of("page", ApprovalPage.of(run, approval, caller, outputs)));
    }
  }

  /** The button that was pressed gives the decision, and after a colon its scope. */
  @PostMapping("/approvals/{id}")
  void answer(
      @PathVariable String id,
      HttpServletRequest request,
      HttpServletResponse response,
      Caller caller)
      throws IOException, InterruptedException {
    Run run = runOf(id);
    String[] button = Screens.field(request, "decision").split(":", 2);
    Map<String, String> fields = new HashMap<>();
    fields.put("decision", button[0]);
    fields.put("digest", Screens.field(request, "digest"));
    fields.put("comment", Screens.field(request, "comment").replace("\r\n", "\n"));
    if (button.length == 2) {
      fields.put("scope", button[1]);
    }
    ApprovalAnswer answer = AnswerReader.read(id, Document.parse("form", Json.bytes(fields)));
    if (answer.getDecision() == Verdict.request_changes && answer.getComment().isEmpty()) {
      throw Problem.badInput("say what should change; the agent gets nothing but the comment");
    }
    if (answers.submit(answer, caller) instanceof Ruling.Refused refused) {
      throw refused.cause() == Ruling.Cause.not_allowed
          ? Problem.forbidden(refused.message())
          : Problem.conflict(refused.message());
    }
    Screens.redirect(response, Links.run(run.id()));
  }

  @PostMapping("/runs/{id}/validation")
  void validate(@PathVariable String id, HttpServletResponse response, Caller caller)
      throws IOException, InterruptedException {
    Run run = Requests.run(runs, id);
    Optional<String> refusal = validations.request(run, caller);
    if (refusal.isPresent()) {
      throw Problem.conflict(refusal.get());
    }
    Screens.redirect(response, Links.run(run.id()) + "#clean-room");
  }

  private Run runOf(String approval) throws IOException {
    return Requests.run(
        runs, Approval.runOf(approval).orElseThrow(() -> missing(approval)).value());
  }

  private static Problem missing(String id) {
    return Problem.notFound("there is no approval " + InputError.quote(id));
  }
}
