package dev.cordon.platform.http.door;

import dev.cordon.platform.identity.RouteTable;
import dev.cordon.platform.logging.RunTag;
import dev.cordon.schemas.run.Approval;
import dev.cordon.schemas.run.RunId;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.HandlerMapping;

/** Has whatever a request logs name the run in its path. {@link Traffic} takes the tag off. */
public final class RunTagging implements HandlerInterceptor {
  @Override
  public boolean preHandle(
      HttpServletRequest request, HttpServletResponse response, Object handler) {
    String pattern =
        String.valueOf(request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE));
    List<String> variables = RouteTable.variablesOf(pattern);
    if (!variables.isEmpty()
        && request.getAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE)
            instanceof Map<?, ?> values) {
      runOf(pattern, String.valueOf(values.get(variables.get(0)))).ifPresent(RunTag::set);
    }
    return true;
  }

  /** It goes by the pattern's words, since a node's routes have no line in the table. */
  private static Optional<RunId> runOf(String pattern, String first) {
    String before = pattern.substring(0, pattern.indexOf('{'));
    if (before.endsWith("/approvals/")) {
      return Approval.runOf(first);
    }
    return before.matches(".*/(runs|evidence|reviews|sandboxes)/") && RunId.isValid(first)
        ? Optional.of(new RunId(first))
        : Optional.empty();
  }
}
