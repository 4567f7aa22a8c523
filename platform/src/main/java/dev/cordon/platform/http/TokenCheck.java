package dev.cordon.platform.http;

import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.identity.Credentials;
import dev.cordon.platform.session.Sessions;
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
 * Lets no request reach a route without a token or a session, and hands a route its {@link Caller}.
 * It goes by the handler that was chosen, not by the path, so no spelling of a path gets around it.
 */
final class TokenCheck implements HandlerInterceptor, HandlerMethodArgumentResolver {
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
    String token = bearer.isPresent() ? bearer.get() : tokenOfSession(request, route);
    if (route != null && route.getBean() instanceof NodeRoutes) {
      if (!credentials.isGateway(token)) {
        throw refused("only the gateway may call a node");
      }
    } else {
      request.setAttribute(
          CALLER,
          credentials.identify(token).orElseThrow(() -> refused(credentials.objection(token))));
    }
    return true;
  }

  @Override
  public boolean supportsParameter(MethodParameter parameter) {
    return parameter.getParameterType() == Caller.class;
  }

  @Override
  public Object resolveArgument(
      MethodParameter parameter,
      @Nullable ModelAndViewContainer views,
      NativeWebRequest request,
      @Nullable WebDataBinderFactory binders) {
    return Objects.requireNonNull(request.getAttribute(CALLER, RequestAttributes.SCOPE_REQUEST));
  }

  private String tokenOfSession(HttpServletRequest request, @Nullable HandlerMethod route)
      throws IOException {
    Optional<String> secret = Browsers.secret(request);
    boolean takesCookie =
        route != null
            && (route.hasMethodAnnotation(FromPages.class)
                || route.getBeanType().isAnnotationPresent(FromPages.class));
    if (secret.isEmpty() || !takesCookie) {
      throw refused("send 'Authorization: Bearer TOKEN'; the first token is in $CORDON_HOME/token");
    }
    String token =
        sessions
            .tokenOf(secret.get())
            .orElseThrow(() -> refused("the session is over; sign in again"));
    Browsers.requireIntent(request, secret.get());
    return token;
  }

  private static Problem refused(String detail) {
    return new Problem(401, "unauthorized", detail);
  }
}
