package dev.cordon.gateway.mcp;

import static dev.cordon.gateway.mcp.Parameter.RUN;
import static dev.cordon.gateway.mcp.Parameter.flag;
import static dev.cordon.gateway.mcp.Parameter.text;
import static dev.cordon.gateway.mcp.Parameter.texts;
import static dev.cordon.gateway.mcp.Parameter.variables;
import static dev.cordon.gateway.mcp.Parameter.word;

import dev.cordon.gateway.mcp.Tool.Effect;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Starts, follows, finishes and cancels runs. The log is only watched, to know when to look. */
final class RunTools {
  /** Under the minute after which clients give up on a call. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(45);

  private static final int MOST_PATHS = 100;

  private final Runs runs;

  RunTools(Runs runs) {
    this.runs = runs;
  }

  List<Tool> all() {
    return List.of(
        new Tool(
            "start_run",
            Effect.ADDS,
            "Start a run: a clean checkout in a sandbox, at /workspace/project. Answers when it is ready, or after 45 s.",
            List.of(
                text(
                    "repo",
                    "A git URL, or an absolute path on the server. Left out: the repository that this server was set up with, or else an empty workspace."),
                text("ref", "A branch, tag or commit; the remote's HEAD by default."),
                text("prompt", "The task, as the reviewer will read it."),
                text("id", "An id of your choice. The same id again is the same run."),
                text("policy", "A stored policy's name. Leave it out unless you were given one."),
                variables("env", "Variables for every command. They are recorded: no secrets."),
                texts("setup", "Commands to run first."),
                texts("checks", "Commands that finish_run runs, for the reviewer."),
                word(
                    "deliver",
                    "How the approved change leaves; patch by default.",
                    "patch",
                    "branch",
                    "pull_request")),
            this::start),
        new Tool(
            "get_run",
            Effect.READS,
            "Get a run's state, its checks, its change and a reviewer's feedback.",
            List.of(
                RUN,
                flag("wait", "Wait up to 45 s for it to be ready, to reach review or leave it.")),
            this::get),
        new Tool(
            "finish_run",
            Effect.CHANGES,
            "End the work: run the checks, capture the change and hand it to review. The sandbox goes away.",
            List.of(RUN),
            call ->
                after(call, call.api().post(call.run() + "/finish", Map.of()), RunTools::rests)),
        new Tool(
            "cancel_run",
            Effect.CHANGES,
            "Give up a run. Nothing is delivered.",
            List.of(RUN),
            call -> result(call.api().post(call.run() + "/cancel", Map.of()))));
  }

  private CallToolResult start(Call call) throws IOException, InterruptedException {
    ObjectNode task = call.body().put("agent", "external");
    call.client()
        .fixed()
        .forEach(
            (field, value) -> {
              if (task.has(field) && !call.text(field).equals(value)) {
                throw Problem.forbidden(
                    "'%s' is fixed as %s here; leave it out"
                        .formatted(field, InputError.quote(value)));
              }
              task.put(field, value);
            });
    // A policy written inline could approve its own change, whoever's token this is.
    if (task.has("policy") && !RunId.isValid(task.get("policy").asString())) {
      throw Problem.badInput("'policy' is the name of a stored policy: " + RunId.RULE);
    }
    return after(call, call.api().post("/v1/runs", task), RunTools::rests);
  }

  private CallToolResult get(Call call) throws IOException, InterruptedException {
    JsonNode run = call.api().get(call.run());
    if (!call.is("wait")) {
      return result(run);
    }
    int round = run.path("round").asInt();
    boolean inReview = run.path("state").asString().equals("in_review");
    return after(
        call,
        run,
        now ->
            rests(now)
                && !(inReview
                    && now.state() == RunState.in_review
                    && now.round().number() == round));
  }

  /**
   * Takes a run that the API has shown to this caller, and shows it again once it has got there.
   */
  private CallToolResult after(Call call, JsonNode run, Predicate<Run> until)
      throws IOException, InterruptedException {
    RunId id = new RunId(run.path("id").asString());
    runs.await(id, LONGEST_WAIT, until);
    return result(call.api().get("/v1/runs/" + id));
  }

  /** Whether the next move is the agent's or the reviewer's, or nobody's. */
  private static boolean rests(Run run) {
    return run.hasEnded()
        || (run.state() == RunState.in_review && run.review().isPresent())
        || (run.isExternal() && run.state() == RunState.running && !run.round().finishRequested());
  }

  private static CallToolResult result(JsonNode run) {
    ObjectNode view =
        Results.only(
            run,
            "id",
            "state",
            "ready",
            "round",
            "repo",
            "base_commit",
            "branch",
            "clone_folder",
            "prompt",
            "approvals",
            "checks",
            "change",
            "feedback",
            "delivery",
            "failure",
            "warnings");
    if (view.path("change").path("paths") instanceof ArrayNode paths) {
      while (paths.size() > MOST_PATHS) {
        paths.remove(paths.size() - 1);
      }
    }
    String state = run.path("state").asString();
    if (run.path("ready").asBoolean(false)) {
      view.put("next", "Work with the other tools, then call finish_run.");
    } else if (state.equals("in_review")) {
      view.put(
          "next",
          "A person reviews the change, and no tool can. Tell your user. If changes are requested, get_run gives the feedback and the run is ready again.");
    } else if (List.of("queued", "preparing", "running", "capturing", "delivering")
        .contains(state)) {
      view.put("next", "Call get_run with wait. Any approvals listed wait for a person.");
    }
    return Results.of(view, state.equals("failed"));
  }
}
