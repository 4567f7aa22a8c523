package dev.cordon.platform.http;

import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.identity.Credentials;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Objects;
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
 * Lets no request reach a route without a token, and hands a route its {@link Caller}. It goes by
 * the handler that was chosen, not by the path, so no spelling of a path gets around it.
 */
final class TokenCheck implements HandlerInterceptor, HandlerMethodArgumentResolver {
  private static final String BEARER = "Bearer ";
  private static final String CALLER = Caller.class.getName();

  private final Credentials credentials;

  TokenCheck(Credentials credentials) {
    this.credentials = credentials;
  }

  @Override
  public boolean preHandle(
      HttpServletRequest request, HttpServletResponse response, Object handler) {
    response.setHeader("X-Content-Type-Options", "nosniff");
    String header = Objects.requireNonNullElse(request.getHeader("Authorization"), "");
    if (!header.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
      throw refused("send 'Authorization: Bearer TOKEN'; the first token is in $CORDON_HOME/token");
    }
    String token = header.substring(BEARER.length()).strip();
    if (handler instanceof HandlerMethod method && method.getBean() instanceof NodeRoutes) {
      if (!credentials.isGateway(token)) {
        throw refused("only the gateway may call a node");
      }
    } else {
      request.setAttribute(
          CALLER, credentials.identify(token).orElseThrow(() -> refused("the token is not known")));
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

  private static Problem refused(String detail) {
    return new Problem(401, "unauthorized", detail);
  }
}
