package dev.cordon.gateway.http;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.http.Page;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.http.TokenWatch;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.identity.Credentials;
import dev.cordon.platform.identity.IdentityLog;
import dev.cordon.platform.identity.Right;
import dev.cordon.platform.identity.Role;
import dev.cordon.platform.identity.Token;
import dev.cordon.platform.identity.TokenOrder;
import dev.cordon.platform.identity.Tokens;
import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.avro.CredentialKind;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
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
      CredentialKind kind,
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
  ResponseEntity<View> create(HttpServletRequest request, Caller caller, Token own)
      throws IOException {
    TokenOrder order = TokenOrder.read(Requests.document(request));
    Optional<RunId> id = order.holder().run();
    Optional<Run> run =
        id.isPresent() ? Optional.of(Requests.run(runs, id.get().value())) : Optional.empty();
    if (!Right.own.allows(caller, run)) {
      throw Problem.forbidden(
          "only an admin makes tokens; a submitter can make an agent's token for their own run");
    }
    // A submitter's agent gets no more time than the submitter has.
    Tokens.Issued issued =
        caller.admin()
            ? tokens.create(CredentialKind.token, order.holder(), order.lifetime(), caller.name())
            : tokens.derive(CredentialKind.token, order.holder(), order.lifetime(), own);
    if (!tokens.confirm(issued.token(), own)) {
      throw new Problem(401, "unauthorized", "the token has just ended; get a new one");
    }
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
    List<Token> seen =
        tokens.all().stream().filter(token -> all || isOf(token, caller.name())).toList();
    return Page.of(views(seen), View::id, after, limit);
  }

  @DeleteMapping("/v1/tokens/{id}")
  View revoke(@PathVariable String id, Caller caller, HttpServletRequest request)
      throws IOException {
    Token token =
        tokens.all().stream()
            .filter(each -> each.id().equals(id) && (caller.admin() || isOf(each, caller.name())))
            .findFirst()
            .orElseThrow(
                () ->
                    Problem.notFound(
                        "there is no token " + InputError.quote(id) + " that you can revoke"));
    TokenWatch.release(request);
    tokens.revoke(token, caller.name());
    return view(token, Optional.empty());
  }

  @DeleteMapping("/v1/tokens")
  Page<View> revokeAll(@RequestParam String name, Caller caller, HttpServletRequest request)
      throws IOException {
    TokenWatch.release(request);
    List<Token> ended =
        tokens.revokeAll(
            token -> isOf(token, name) && (caller.admin() || isOf(token, caller.name())),
            caller.name());
    return new Page<>(views(ended), Optional.empty());
  }

  /** An agent acts for whoever made its token. */
  private static boolean isOf(Token token, String name) {
    return token.holder().name().equals(name)
        || (token.holder().run().isPresent() && token.createdBy().equals(name));
  }

  private List<View> views(List<Token> some) throws IOException {
    List<View> views = new ArrayList<>();
    for (Token token : some) {
      views.add(view(token, Optional.empty()));
    }
    return views;
  }

  private View view(Token token, Optional<String> secret) throws IOException {
    Who holder = whoami(token.holder());
    Token.State state = tokens.stateOf(token);
    Optional<IdentityLog.Ending> ending = tokens.endOf(token);
    return new View(
        token.id(),
        token.kind(),
        holder.name(),
        holder.roles(),
        holder.groups(),
        holder.run(),
        state,
        token.createdBy(),
        token.createdAt(),
        token.expiresAt(),
        ending.map(IdentityLog.Ending::by),
        ending.map(IdentityLog.Ending::at),
        secret);
  }
}
