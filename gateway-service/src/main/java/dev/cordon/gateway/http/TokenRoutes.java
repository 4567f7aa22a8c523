package dev.cordon.gateway.http;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.http.Page;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.identity.Credentials;
import dev.cordon.platform.identity.Right;
import dev.cordon.platform.identity.Role;
import dev.cordon.platform.identity.Token;
import dev.cordon.platform.identity.TokenOrder;
import dev.cordon.platform.identity.Tokens;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.run.Run;
import dev.cordon.platform.value.RunId;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/**
 * Makes, lists and revokes tokens. Anyone but an admin deals only in agents' tokens for their own
 * runs.
 */
@RestController
public class TokenRoutes {
  record Who(String name, List<Role> roles, List<String> groups, Optional<String> run) {}

  record View(
      String id,
      String name,
      List<Role> roles,
      List<String> groups,
      Optional<String> run,
      Token.State state,
      String createdBy,
      Instant createdAt,
      Optional<Instant> expiresAt,
      Optional<String> revokedBy,
      Optional<Instant> revokedAt,
      @JsonInclude(JsonInclude.Include.NON_ABSENT) Optional<String> token) {}

  private final Tokens tokens;
  private final Runs runs;

  TokenRoutes(Credentials credentials, Runs runs) {
    this.tokens = credentials.tokens();
    this.runs = runs;
  }

  @GetMapping("/v1/whoami")
  Who whoami(Caller caller) {
    return new Who(
        caller.name(),
        caller.roles().stream().sorted().toList(),
        caller.groups(),
        caller.run().map(RunId::value));
  }

  @PostMapping("/v1/tokens")
  ResponseEntity<View> create(HttpServletRequest request, Caller caller) throws IOException {
    TokenOrder order = TokenOrder.read(Requests.document(request));
    Optional<RunId> id = order.holder().run();
    Optional<Run> run =
        id.isPresent() ? Optional.of(Requests.run(runs, id.get().value())) : Optional.empty();
    if (!Right.own.allows(caller, run)) {
      throw Problem.forbidden(
          "only an admin makes tokens; a submitter can make an agent's token for their own run");
    }
    Tokens.Issued issued = tokens.create(order.holder(), order.lifetime(), caller.name());
    return ResponseEntity.status(201)
        .header("Cache-Control", "no-store")
        .body(view(issued.token(), Optional.of(issued.secret())));
  }

  @GetMapping("/v1/tokens")
  Page<View> list(
      @RequestParam Optional<String> after,
      @RequestParam(defaultValue = Page.DEFAULT_LIMIT) int limit,
      Caller caller)
      throws IOException {
    boolean all = Right.audit.allows(caller, Optional.empty());
    List<Token> seen = tokens.all().stream().filter(token -> all || isOwn(token, caller)).toList();
    return Page.of(seen, Token::id, after, limit).map(token -> view(token, Optional.empty()));
  }

  @DeleteMapping("/v1/tokens/{id}")
  View revoke(@PathVariable String id, Caller caller) throws IOException {
    Token token =
        tokens.all().stream()
            .filter(each -> each.id().equals(id) && (caller.admin() || isOwn(each, caller)))
            .findFirst()
            .orElseThrow(
                () ->
                    Problem.notFound(
                        "there is no token " + InputError.quote(id) + " that you can revoke"));
    return view(tokens.revoke(token, caller.name()), Optional.empty());
  }

  private static boolean isOwn(Token token, Caller caller) {
    return token.name().equals(caller.name())
        || (token.run().isPresent() && token.createdBy().equals(caller.name()));
  }

  private View view(Token token, Optional<String> secret) {
    return new View(
        token.id(),
        token.name(),
        token.roles(),
        token.groups(),
        token.run(),
        token.stateAt(tokens.now()),
        token.createdBy(),
        token.createdAt(),
        token.expiresAt(),
        token.revokedBy(),
        token.revokedAt(),
        secret);
  }
}
