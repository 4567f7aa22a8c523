package dev.cordon.review.http.pages;

import dev.cordon.platform.http.Browsers;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.ProblemAnswers;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.identity.Caller;
import dev.cordon.review.page.diff.RoundPatches;
import dev.cordon.review.page.text.Links;
import dev.cordon.review.page.text.Query;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.nio.file.NoSuchFileException;
import java.util.Map;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;

/** Answers a page's failure as a page. Without a session, that is the one to sign in. */
@RestControllerAdvice(
    assignableTypes = {
      ListPages.class,
      RunPages.class,
      ApprovalPages.class,
      SignInPages.class,
      TokenPage.class,
      Downloads.class
    })
@Order(Ordered.HIGHEST_PRECEDENCE)
public class ErrorPages {
  private final Screens screens;

  ErrorPages(Screens screens) {
    this.screens = screens;
  }

  @ExceptionHandler(Exception.class)
  void answer(Exception failure, HttpServletRequest request, HttpServletResponse response)
      throws Exception {
    if (response.isCommitted()) {
      throw failure; // The server breaks the connection, so that half a body cannot pass for whole.
    }
    Problem problem = explain(failure);
    response.reset();
    response.setStatus(problem.status());
    problem.retryAfter().ifPresent(wait -> response.setHeader("Retry-After", wait));
    if (problem.status() == 401) {
      boolean tried = Requests.bearer(request).isPresent() || Browsers.secret(request).isPresent();
      response.setHeader("WWW-Authenticate", "Bearer");
      screens
          .of(request, response, null)
          .show(
              "signIn",
              Map.of(
                  "next",
                  Links.own(
                      Screens.query(request).link().replaceFirst("(/runs/.+)/validation$", "$1")),
                  "problem",
                  tried ? problem.detail() : ""));
    } else {
      Caller caller = request.getAttribute(Caller.class.getName()) instanceof Caller it ? it : null;
      screens
          .of(request, response, caller)
          .show("problem", Map.of("status", problem.status(), "detail", problem.detail()));
    }
  }

  private static Problem explain(Exception failure) {
    if (failure instanceof Query.Unusable || failure instanceof RoundPatches.TooLarge) {
      return Problem.badInput(String.valueOf(failure.getMessage()));
    }
    return failure instanceof NoSuchFileException
        ? new Problem(410, "gone", "this part of the evidence is no longer stored")
        : ProblemAnswers.explain(failure);
  }
}
