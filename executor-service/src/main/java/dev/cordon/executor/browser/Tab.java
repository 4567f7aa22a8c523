package dev.cordon.executor.browser;

import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.json.Json;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import tools.jackson.databind.JsonNode;

/** One page of the browser, for the length of one order. All that lasts longer is Chromium's. */
final class Tab {
  private static final Duration BRIEFLY = Duration.ofSeconds(2);
  private static final Duration LOADING = Duration.ofSeconds(20);
  private static final Duration APPEARING = Duration.ofSeconds(5);
  private static final Duration POLL = Duration.ofMillis(100);

  private final Line line;
  private final Deadline deadline;
  private String target = "";
  private String session = "";
  private int sent;
  private boolean leaving;
  private boolean loading;
  private String quietLoader = "";
  private String dialog = "";

  private Tab(Line line, Deadline deadline) {
    this.line = line;
    this.deadline = deadline;
  }

  /** The tab that was last in front. Chromium lists it first. */
  static Tab front(Sandbox sandbox, Line line, Deadline deadline)
      throws IOException, InterruptedException {
    Tab tab = new Tab(line, deadline);
    // A browser that has just started listens before it has its first tab.
    for (Deadline starting = deadline.orIn(BRIEFLY); !starting.isPast(); ) {
      for (JsonNode listed : Line.get(sandbox, "/json/list", deadline)) {
        if (listed.path("type").asString("").equals("page")) {
          return tab.attach(listed.path("id").asString(""));
        }
      }
      tab.await(deadline.orIn(POLL), () -> false);
    }
    return tab.create(Map.of("url", "about:blank"));
  }

  /** A tab that shares no cookies or cache with the others, and goes with the line. */
  static Tab apart(Line line, Deadline deadline) throws IOException, InterruptedException {
    Tab tab = new Tab(line, deadline);
    JsonNode context = tab.call("Target.createBrowserContext", Map.of("disposeOnDetach", true));
    return tab.create(
        Map.of(
            "url",
            "about:blank",
            "browserContextId",
            context.path("browserContextId").asString("")));
  }

  /** The last dialog that the page opened meanwhile, which was accepted. It may be empty. */
  String dialog() {
    return dialog;
  }

  JsonNode call(String method, Map<String, ?> parameters) throws IOException, InterruptedException {
    return result(answer(send(method, parameters), deadline).orElseThrow(Tab::silent));
  }

  /** Calls a function of page.js. */
  JsonNode ask(String function, String argument) throws IOException, InterruptedException {
    while (true) {
      JsonNode answer = answer(evaluate(function, argument), deadline).orElseThrow(Tab::silent);
      if (!answer.has("error") || deadline.left().compareTo(BRIEFLY) < 0) {
        return value(result(answer));
      }
      await(deadline.orIn(POLL), () -> false); // The page was replaced in the meantime.
    }
  }

  /** Likewise, until the function says that nothing is missing. */
  JsonNode find(String function, String argument) throws IOException, InterruptedException {
    for (Deadline patience = deadline.orIn(APPEARING); ; await(deadline.orIn(POLL), () -> false)) {
      JsonNode found = ask(function, argument);
      if (!found.has("missing")) {
        return found;
      }
      if (patience.isPast()) {
        throw new Problem(422, "no_element", found.path("missing").asString(""));
      }
    }
  }

  /** Goes to a page, and says whether it has loaded in time. */
  boolean load(String url, boolean untilQuiet) throws IOException, InterruptedException {
    Deadline patience = deadline.orIn(LOADING);
    Optional<JsonNode> answer = answer(send("Page.navigate", Map.of("url", url)), patience);
    if (answer.isEmpty()) {
      return false;
    }
    JsonNode result = result(answer.get());
    String error = result.path("errorText").asString("");
    // An error status with no body is an answer like any other.
    if (!error.isEmpty() && !error.equals("net::ERR_HTTP_RESPONSE_CODE_FAILURE")) {
      await(deadline.orIn(BRIEFLY), () -> !loading);
      throw new Problem(502, "navigation_failed", "the page did not load: " + error);
    }
    boolean loaded = await(patience, () -> !loading);
    if (loaded && untilQuiet) {
      await(
          deadline.orIn(APPEARING), () -> quietLoader.equals(result.path("loaderId").asString("")));
    }
    return loaded;
  }

  /** After input: waits for any page that it led to, and says whether that has loaded in time. */
  boolean settle() throws IOException, InterruptedException {
    answer(evaluate("rest", ""), deadline.orIn(BRIEFLY));
    await(deadline.orIn(BRIEFLY), () -> !leaving);
    return await(deadline.orIn(LOADING), () -> !loading);
  }

  private Tab create(Map<String, String> how) throws IOException, InterruptedException {
    return attach(call("Target.createTarget", how).path("targetId").asString(""));
  }

  /** A page that is stuck answers none of these, and must still be able to be left. */
  private Tab attach(String id) throws IOException, InterruptedException {
    target = id;
    session =
        call("Target.attachToTarget", Map.of("targetId", id, "flatten", true))
            .path("sessionId")
            .asString("");
    send("Page.bringToFront", Map.of());
    send("Page.enable", Map.of());
    answer(send("Page.setLifecycleEventsEnabled", Map.of("enabled", true)), deadline.orIn(BRIEFLY));
    return this;
  }

  private int evaluate(String function, String argument) throws IOException {
    String expression =
        "%s.%s(%s)".formatted(Scripts.PAGE, function, Json.MAPPER.writeValueAsString(argument));
    return send(
        "Runtime.evaluate",
        Map.of("expression", expression, "returnByValue", true, "awaitPromise", true));
  }

  private int send(String method, Map<String, ?> parameters) throws IOException {
    Map<String, Object> message =
        new HashMap<>(Map.of("id", ++sent, "method", method, "params", parameters));
    if (!session.isEmpty()) {
      message.put("sessionId", session);
    }
    line.send(message);
    return sent;
  }

  private Optional<JsonNode> answer(int id, Deadline until)
      throws IOException, InterruptedException {
    Optional<JsonNode> message = next(until);
    while (message.isPresent() && message.get().path("id").asInt(0) != id) {
      message = next(until);
    }
    return message;
  }

  private boolean await(Deadline until, BooleanSupplier condition)
      throws IOException, InterruptedException {
    while (!condition.getAsBoolean()) {
      if (next(until).isEmpty()) {
        return false;
      }
    }
    return true;
  }

  private Optional<JsonNode> next(Deadline until) throws IOException, InterruptedException {
    Optional<JsonNode> message = line.receive(until);
    if (message.isPresent()) {
      note(message.get().path("method").asString(""), message.get().path("params"));
    }
    return message;
  }

  private void note(String event, JsonNode facts) throws IOException {
    if (event.equals("Page.javascriptDialogOpening")) {
      dialog = facts.path("type").asString("") + ": " + facts.path("message").asString("");
      send("Page.handleJavaScriptDialog", Map.of("accept", true));
    } else if (event.equals("Inspector.targetCrashed")) {
      throw new IOException("the page crashed");
    } else if (facts.path("frameId").asString("").equals(target)) {
      switch (event) {
        case "Page.frameRequestedNavigation" -> leaving = true;
        case "Page.frameStartedLoading" -> {
          leaving = false;
          loading = true;
        }
        case "Page.frameStoppedLoading" -> loading = false;
        case "Page.lifecycleEvent" -> {
          if (facts.path("name").asString("").equals("networkIdle")) {
            quietLoader = facts.path("loaderId").asString("");
          }
        }
        default -> {}
      }
    }
  }

  private static JsonNode result(JsonNode answer) throws IOException {
    if (answer.has("error")) {
      throw new IOException(answer.path("error").path("message").asString(""));
    }
    return answer.path("result");
  }

  /** What the script throws for is a selector that is not CSS. */
  private static JsonNode value(JsonNode result) {
    if (result.has("exceptionDetails")) {
      String thrown = result.at("/exceptionDetails/exception/description").asString("");
      throw new Problem(
          422, "page_error", thrown.lines().findFirst().orElse("the page threw an error"));
    }
    return result.path("result").path("value");
  }

  static Problem silent() {
    return new Problem(
        504,
        "page_silent",
        "the page gave no answer in time. It may be busy, show a dialog, or be loading from a host that waits for approval");
  }
}
