package dev.cordon.policy.http;

import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Spelling;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.http.Page;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.json.AvroJson;
import dev.cordon.platform.json.Json;
import dev.cordon.policy.binding.Scope;
import dev.cordon.policy.store.BindingStore;
import dev.cordon.policy.store.PolicyStore;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Binds policies to repositories and submitters. */
@RestController
public final class BindingRoutes {
  private final BindingStore bindings;
  private final PolicyStore policies;

  BindingRoutes(BindingStore bindings, PolicyStore policies) {
    this.bindings = bindings;
    this.policies = policies;
  }

  @PutMapping("/v1/bindings")
  Object bind(Caller caller, HttpServletRequest request) throws IOException, InterruptedException {
    Mapping fields = Requests.document(request).mapping("repo", "submitter", "policy", "shared");
    Scope scope = Scope.read(fields);
    String policy = fields.require("policy").text();
    if (policies.find(policy).isEmpty()) {
      throw Problem.badInput(
          "there is no policy "
              + InputError.quote(policy)
              + "; "
              + Spelling.advice(policy, policies.names()));
    }
    boolean shared = fields.get("shared").map(Value::bool).orElse(false);
    return AvroJson.of(bindings.bind(scope, policy, shared, caller.name()));
  }

  @DeleteMapping("/v1/bindings")
  Object unbind(@RequestParam Map<String, String> parameters)
      throws IOException, InterruptedException {
    Scope scope =
        Scope.read(Document.parse("query", Json.bytes(parameters)).mapping("repo", "submitter"));
    return AvroJson.of(
        bindings
            .unbind(scope)
            .orElseThrow(
                () ->
                    Problem.notFound(
                        "there is no binding of " + scope.repo() + " for " + scope.submitter())));
  }

  @GetMapping("/v1/bindings")
  Page<Object> list(
      @RequestParam Optional<String> after,
      @RequestParam(defaultValue = Page.DEFAULT_LIMIT) int limit)
      throws IOException, InterruptedException {
    return Page.of(bindings.all(), BindingStore::keyOf, after, limit).map(AvroJson::of);
  }
}
