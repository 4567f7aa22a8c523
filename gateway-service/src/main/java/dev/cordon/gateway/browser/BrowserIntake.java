package dev.cordon.gateway.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.browser.BrowserOrder;
import dev.cordon.platform.browser.OrderReader;
import dev.cordon.platform.browser.Urls;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.value.Viewport;
import dev.cordon.schemas.avro.BlobRef;
import dev.cordon.schemas.avro.BrowserDriven;
import dev.cordon.schemas.avro.BrowserVerb;
import dev.cordon.schemas.avro.NetworkAccess;
import dev.cordon.schemas.avro.ScreenshotTaken;
import dev.cordon.schemas.run.Action;
import dev.cordon.schemas.run.Browsing;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import org.apache.avro.specific.SpecificRecord;
import tools.jackson.databind.node.ObjectNode;

/** Puts an order for a run's browser on the log, and then has it carried out. */
public final class BrowserIntake {
  private final Runs runs;
  private final Proposals proposals;
  private final Launches launches;
  private final BrowserLink link;

  public BrowserIntake(Runs runs, Proposals proposals, Launches launches, BrowserLink link) {
    this.runs = runs;
    this.proposals = proposals;
    this.launches = launches;
    this.link = link;
  }

  public ObjectNode perform(RunId id, String verb, Value body, Caller caller)
      throws IOException, InterruptedException {
    BrowserOrder order = OrderReader.read(verb, body);
    byte[] json = body.toJson().getBytes(UTF_8);
    Run run = launches.ready(id, caller);
    if (order instanceof BrowserOrder.Screenshot) {
      return screenshot(run, json, caller);
    }
    record(
        run,
        caller,
        Browsing::driven,
        number -> new BrowserDriven(number, BrowserVerb.valueOf(verb), order.target()));
    if (!(order instanceof BrowserOrder.Navigate navigate)) {
      return link.send(run, verb, json);
    }
    ObjectNode page;
    try {
      page = link.send(run, verb, json);
    } catch (Problem problem) {
      throw problem.detail().contains("ERR_TUNNEL_CONNECTION_FAILED")
          ? refusal(id, navigate.url()).orElse(problem)
          : problem;
    }
    Optional<Problem> refusal =
        page.path("status").asInt(0) == 403
            ? refusal(id, page.path("url").asString(""))
            : Optional.empty();
    if (refusal.isPresent()) {
      throw refusal.get();
    }
    return page;
  }

  private ObjectNode screenshot(Run run, byte[] json, Caller caller)
      throws IOException, InterruptedException {
    Optional<String> full = Browsing.noRoom(run);
    if (full.isPresent()) {
      throw Problem.conflict(full.get());
    }
    ObjectNode page = link.send(run, "screenshot", json);
    BlobRef png = link.keep(page);
    String url = Urls.onRecord(page.path("url").asString(""));
    String viewport =
        new Viewport(page.path("width").asInt(0), page.path("height").asInt(0)).toString();
    ScreenshotTaken taken =
        record(
            run,
            caller,
            now -> Browsing.screenshots(now).size(),
            number -> new ScreenshotTaken(number, false, url, viewport, png, null));
    return page.put("artifact", Browsing.artifact(taken).orElseThrow().getPath())
        .put("size", png.getSize())
        .put("digest", png.getDigest());
  }

  /** Proposes a numbered event, again for as long as other requests take its number first. */
  private <E extends SpecificRecord> E record(
      Run first, Caller caller, ToIntFunction<Run> count, IntFunction<E> numbered)
      throws IOException, InterruptedException {
    Run run = first;
    while (true) {
      int before = count.applyAsInt(run);
      E event = numbered.apply(before + 1);
      if (!(proposals.as(caller.name()).propose(run, event) instanceof Outcome.Refused refused)) {
        return event;
      }
      run = runs.find(first.id()).orElseThrow();
      if (count.applyAsInt(run) == before || run.round().number() != first.round().number()) {
        throw Problem.conflict(refused.reason());
      }
    }
  }

  /** Chromium hides what a proxy answers to HTTPS, so the reason is taken from the log. */
  private Optional<Problem> refusal(RunId id, String url) throws IOException, InterruptedException {
    runs.catchUp();
    Optional<String> host = Urls.host(url);
    return runs.find(id).orElseThrow().actions().all().stream()
        .filter(
            action ->
                action.subject() instanceof NetworkAccess access
                    && host.equals(Optional.of(access.getHost()))
                    && access.getPath().map(Urls.onRecord(url)::endsWith).orElse(true))
        .reduce((earlier, later) -> later)
        .filter(action -> !action.isOpen() && action.state() != Action.State.cleared)
        .map(
            action ->
                new Problem(
                    403,
                    action.state().name(),
                    "the run's policy refused %s%s: %s"
                        .formatted(
                            host.orElseThrow(),
                            action.decision().map(it -> " (rule: " + it.getRule() + ")").orElse(""),
                            action.reason().orElse(""))));
  }
}
