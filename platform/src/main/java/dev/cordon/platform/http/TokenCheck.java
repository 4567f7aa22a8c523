package dev.cordon.platform.http;

import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.identity.Credentials;
import dev.cordon.platform.identity.Token;
import dev.cordon.platform.identity.Tokens;
import dev.cordon.platform.session.Sessions;
import dev.cordon.schemas.avro.CredentialKind;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.HandlerInterceptor;

/**
 * Lets no request reach a route without a token or a session, and hands a route its {@link Caller}
 * and that caller's {@link Token}. It goes by the handler that was chosen, not by the path, so no
 * spelling of a path gets around it.
 */
final class TokenCheck implements HandlerInterceptor, HandlerMethodArgumentResolver {
  static final String TOKEN = Token.class.getName();
  private static final String CALLER = Caller.class.getName();

  private final Credentials credentials;
  private final Sessions sessions;

  TokenCheck(Credentials credentials, Sessions sessions) {
    this.credentials = credentials;
    this.sessions = sessions;
  }

  @Override
  public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler)
      throws IOException {
    response.setHeader("X-Content-Type-Options", "nosniff");
    HandlerMethod route = handler instanceof HandlerMethod method ? method : null;
    if (route != null && route.getBean() instanceof OpenRoutes) {
      return true;
    }
    Optional<String> bearer = Requests.bearer(request);
    if (route != null && route.getBean() instanceof NodeRoutes) {
      if (bearer.filter(credentials::isGateway).isEmpty()) {
        throw refused("only the gateway may call a node");
      }
      return true;
    }
    if (!credentials.takesTokens()) {
      throw refused("a node takes no tokens; call the gateway");
    }
    Token token;
    if (route != null && route.getBean() instanceof SdkRoutes) {
      token = ofSdk(request, bearer);
    } else {
      token =
          bearer.isPresent()
              ? tokenOf(CredentialKind.token, bearer.get())
              : sessionOf(request, route);
    }
    request.setAttribute(TOKEN, token);
    request.setAttribute(CALLER, token.holder());
    return true;
  }

  @Override
  public boolean supportsParameter(MethodParameter parameter) {
    return parameter.getParameterType() == Caller.class
        || parameter.getParameterType() == Token.class;
  }

  @Override
  public Object resolveArgument(
      MethodParameter parameter,
      @Nullable ModelAndViewContainer views,
      NativeWebRequest request,
      @Nullable WebDataBinderFactory binders) {
    return Objects.requireNonNull(
        request.getAttribute(
            parameter.getParameterType().getName(), RequestAttributes.SCOPE_REQUEST));
  }

  static Token requireActive(Tokens tokens, Token token) throws IOException {
    Token.State state = tokens.stateOf(token);
    if (state != Token.State.active) {
      throw refused("the token is " + state + "; get a new one");
    }
    return token;
  }

  private Token ofSdk(HttpServletRequest request, Optional<String> bearer) throws IOException {
    String access = request.getHeader(SdkRoutes.ACCESS_TOKEN);
    if (access != null) {
      return tokenOf(CredentialKind.sandbox, access);
    }
    Optional<String> key =
        Optional.ofNullable(request.getHeader(SdkRoutes.API_KEY)).or(() -> bearer);
    if (key.isEmpty()) {
      throw refused(
          SdkRoutes.queried(request, "signature").isPresent()
              ? "Cordon refuses uploadUrl and downloadUrl; use files.write and files.read"
              : "give the SDK a Cordon token as its API key");
    }
    return tokenOf(CredentialKind.token, key.get());
  }

  private Token tokenOf(CredentialKind kind, String secret) throws IOException {
    Tokens tokens = credentials.tokens();
    return requireActive(
        tokens, tokens.find(kind, secret).orElseThrow(() -> refused("the token is not known")));
  }

  private Token sessionOf(HttpServletRequest request, @Nullable HandlerMethod route)
      throws IOException {
    Optional<String> secret = Browsers.secret(request);
    boolean takesCookie =
        route != null
            && (route.hasMethodAnnotation(FromPages.class)
                || route.getBeanType().isAnnotationPresent(FromPages.class));
    if (secret.isEmpty() || !takesCookie) {
      throw refused(
          "send 'Authorization: Bearer TOKEN'; a local server's first token is in $CORDON_HOME/token");
    }
    Token session =
        sessions
            .find(secret.get())
            .orElseThrow(() -> refused("the session is over; sign in again"));
    Browsers.requireIntent(request, secret.get());
    return session;
  }

  private static Problem refused(String detail) {
    return new Problem(401, "unauthorized", detail);
  }
}
