package dev.cordon.review.http;

import dev.cordon.platform.document.InputError;
import dev.cordon.platform.http.OpenRoutes;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.review.tracker.Receipt;
import dev.cordon.review.tracker.Webhooks;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Trackers' webhooks, which prove themselves by signature and not by token. */
@RestController
public class WebhookRoutes implements OpenRoutes {
  private static final Logger LOG = LoggerFactory.getLogger(WebhookRoutes.class);
  private static final int MAX_BODY_BYTES = 4 << 20;

  private final Webhooks webhooks;

  WebhookRoutes(Webhooks webhooks) {
    this.webhooks = webhooks;
  }

  @PostMapping("/webhooks/{tracker}")
  ResponseEntity<Receipt> receive(@PathVariable String tracker, HttpServletRequest request)
      throws IOException, InterruptedException {
    byte[] body = Requests.body(request, MAX_BODY_BYTES);
    try {
      Receipt receipt =
          webhooks.receive(tracker, name -> Objects.toString(request.getHeader(name), ""), body);
      return ResponseEntity.status(receipt.result() == Receipt.Result.queued ? 202 : 200)
          .body(receipt);
    } catch (Webhooks.Rejected e) {
      throw switch (e.fault()) {
        case UNKNOWN_TRACKER -> Problem.notFound("config.yaml has no such entry under 'trackers'");
        case BAD_SIGNATURE ->
            new Problem(
                401, "unauthorized", "the signature is missing, stale or by another secret");
        case NOT_JSON -> Problem.badInput("the body is not a JSON object");
      };
    } catch (InputError e) {
      // The caller is not known yet, so it is told nothing of the configuration.
      LOG.warn("A webhook was turned away: {}", e.getMessage());
      throw Problem.unavailable("the server's config.yaml is wrong; `cordon forges` says where");
    }
  }
}
