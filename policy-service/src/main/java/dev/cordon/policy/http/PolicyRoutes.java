package dev.cordon.policy.http;

import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.http.Page;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.identity.Caller;
import dev.cordon.policy.file.Policy;
import dev.cordon.policy.file.PolicyReader;
import dev.cordon.policy.store.PolicyStore;
import dev.cordon.schemas.avro.StoredPolicy;
import dev.cordon.schemas.run.RunId;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Optional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Stores and shows policies. */
@RestController
public final class PolicyRoutes {
  /** A policy as it was written, and as a run would pin it. */
  public record View(String name, String digest, String source, String expanded) {
    static View of(StoredPolicy stored) {
      return new View(
          stored.getName().orElse(""),
          stored.getDigest(),
          stored.getSource(),
          stored.getExpanded());
    }
  }

  private final PolicyStore store;

  PolicyRoutes(PolicyStore store) {
    this.store = store;
  }

  @PutMapping("/v1/policies/{name}")
  View put(@PathVariable String name, Caller caller, HttpServletRequest request)
      throws IOException {

    if (!RunId.isValid(name)) {
      throw Problem.badInput("a policy's name is " + RunId.RULE);
    }
    byte[] body = Requests.body(request, PolicyReader.MAX_BYTES);
    Policy policy = PolicyReader.read(name, body);
    return View.of(store.put(name, Document.decode(name, body), policy, caller.name()));
  }

  @GetMapping("/v1/policies/{name}")
  View get(@PathVariable String name) throws IOException, InterruptedException {
    return store
        .find(name)
        .map(View::of)
        .orElseThrow(() -> Problem.notFound("there is no policy " + InputError.quote(name)));
  }

  @GetMapping("/v1/policies")
  Page<View> list(
      @RequestParam Optional<String> after,
      @RequestParam(defaultValue = Page.DEFAULT_LIMIT) int limit)
      throws IOException, InterruptedException {
    return Page.of(store.all().stream().map(View::of).toList(), View::name, after, limit);
  }
}
