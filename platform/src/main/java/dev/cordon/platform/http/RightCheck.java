package dev.cordon.platform.http;

import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.identity.Right;
import dev.cordon.platform.identity.RouteTable;
import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.HandlerMapping;

/**
 * Holds the caller that {@link TokenCheck} found to the right that {@link RouteTable} asks for. It
 * goes by the pattern and the values that the route was chosen with, not by the path's spelling.
 */
final class RightCheck implements HandlerInterceptor {
  private final Supplier<Runs> runs;

  RightCheck(Supplier<Runs> runs) {
    this.runs = runs;
  }

  @Override
  public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler)
      throws IOException {
    if (handler instanceof HandlerMethod method && method.getBean() instanceof NodeRoutes) {
      return true;
    }
    String pattern =
        String.valueOf(request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE));
    Optional<RouteTable.Route> route = RouteTable.find(request.getMethod(), pattern);
    Right right = route.map(RouteTable.Route::right).orElse(Right.admin);
    if (right == Right.open) {
      return true;
    }
    if (!(request.getAttribute(Caller.class.getName()) instanceof Caller caller)) {
      throw Problem.forbidden(
          "this route takes no token, and the route table does not list it as open");
    }
    if (right.allows(caller, Optional.empty())) {
      return true;
    }
    Optional<String> named =
        handler instanceof HandlerMethod method && method.getBean() instanceof SdkRoutes
            ? SdkRoutes.sandboxOf(request)
            : queried(request);
    Optional<RunId> id = route.flatMap(it -> it.runOf(values(request, pattern), named));
    Optional<Run> run = id.isPresent() ? runs.get().find(id.get()) : Optional.empty();
    if (right.allows(caller, run)) {
      return true;
    }
    throw id.isPresent() && run.isEmpty() && Right.read.allows(caller, run)
        ? Problem.notFound("there is no run '" + id.get() + "'")
        : Problem.forbidden(caller.name() + " may not do this; it takes " + right.holders());
  }

  private static List<String> values(HttpServletRequest request, String pattern) {
    Map<?, ?> byName =
        (Map<?, ?>) request.getAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE);
    return RouteTable.variablesOf(pattern).stream()
        .map(name -> String.valueOf(byName.get(name)))
        .toList();
  }

  /** Only a GET is asked, since looking for a parameter of another would use up a form's body. */
  private static Optional<String> queried(HttpServletRequest request) {
    return request.getMethod().equals("GET")
        ? Optional.ofNullable(request.getParameterValues("run")).map(all -> String.join(",", all))
        : Optional.empty();
  }
}
