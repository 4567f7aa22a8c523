package dev.cordon.executor.http;

import dev.cordon.executor.browser.Driver;
import dev.cordon.executor.egress.Egress;
import dev.cordon.executor.egress.Egresses;
import dev.cordon.platform.browser.BrowserOrder;
import dev.cordon.platform.browser.OrderReader;
import dev.cordon.platform.http.NodeRoutes;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.schemas.run.RunId;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

/** Drives a sandbox's browser for the gateway. A run's orders take turns. */
@RestController
public class BrowserControl implements NodeRoutes {
  /** Each order may hold a screenshot in memory. */
  private static final int MAX_AT_ONCE = 8;

  private static final Duration TURN = Duration.ofSeconds(10);

  private final Sandboxes sandboxes;
  private final Egresses egresses;
  private final Set<String> busy = new HashSet<>();

  BrowserControl(Sandboxes sandboxes, Egresses egresses) {
    this.sandboxes = sandboxes;
    this.egresses = egresses;
  }

  @PostMapping("/node/v1/runs/{id}/browser/{verb}")
  JsonNode perform(@PathVariable String id, @PathVariable String verb, HttpServletRequest request)
      throws IOException, InterruptedException {
    BrowserOrder order = OrderReader.read(verb, Requests.document(request));
    begin(id);
    try {
      return sandboxes.ask(
          id,
          sandbox -> {
            Egress egress = egresses.of(new RunId(id));
            return Driver.perform(sandbox, order, egress.masker(), egress.secrets());
          });
    } finally {
      end(id);
    }
  }

  private synchronized void begin(String run) throws InterruptedException {
    long deadline = System.nanoTime() + TURN.toNanos();
    while (busy.size() >= MAX_AT_ONCE || !busy.add(run)) {
      if (deadline - System.nanoTime() <= 0) {
        throw Problem.tooMany(
            "one order at a time for a browser, and " + MAX_AT_ONCE + " for a node",
            Duration.ofSeconds(1));
      }
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
  }

  private synchronized void end(String run) {
    busy.remove(run);
    notifyAll();
  }
}
