package dev.cordon.review.http.pages;

import dev.cordon.platform.http.Browsers;
import dev.cordon.platform.http.FromPages;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.session.Sessions;
import dev.cordon.review.page.list.RunSearch;
import dev.cordon.review.page.list.Waiting;
import dev.cordon.review.page.text.Query;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.run.Run;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.springframework.http.ResponseCookie;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** The inbox, the list of runs, and the way out. */
@RestController
@FromPages
public class ListPages {
  private final Screens screens;
  private final Runs runs;
  private final RunSearch search;
  private final Sessions sessions;

  /** Goes up with every event. It starts at the time, so that no restart repeats a value. */
  private final AtomicLong folded;

  ListPages(Screens screens, Runs runs, RunSearch search, Sessions sessions, InstantSource clock) {
    this.screens = screens;
    this.runs = runs;
    this.search = search;
    this.sessions = sessions;
    AtomicLong count = new AtomicLong(clock.millis() * 1000);
    runs.watch((event, outcome) -> count.incrementAndGet());
    this.folded = count;
  }

  @GetMapping("/")
  void inbox(HttpServletRequest request, HttpServletResponse response, Caller caller)
      throws IOException {
    Screens.Screen screen = screens.of(request, response, caller);
    if (!screen.isShownAlready(folded.get())) {
      screen.show("inbox", Map.of("inbox", Waiting.of(runs.open(), caller)));
    }
  }

  /** A search may read many runs, so its page is not live. */
  @GetMapping("/runs")
  void list(HttpServletRequest request, HttpServletResponse response, Caller caller)
      throws IOException {
    Screens.Screen screen = screens.of(request, response, caller);
    Query query = Screens.query(request);
    if (query.is("q", "") && screen.isShownAlready(folded.get())) {
      return;
    }
    List<RunState> states = Stream.of(RunState.values()).skip(1).toList();
    Optional<Run> after =
        query.is("after", "")
            ? Optional.empty()
            : Optional.of(Requests.run(runs, query.text("after")));
    RunSearch.Found found = search.find(query.text("q"), query.word("state", states), after);
    screen.show("runs", Map.of("found", found, "states", states));
  }

  @PostMapping("/logout")
  void signOut(HttpServletRequest request, HttpServletResponse response) throws IOException {
    Optional<String> secret = Browsers.secret(request);
    if (secret.isPresent()) {
      sessions.end(secret.get());
    }
    response.addHeader(
        "Set-Cookie",
        ResponseCookie.from(Browsers.cookieName(request), "")
            .path("/")
            .maxAge(0)
            .build()
            .toString());
    Screens.redirect(response, "/login");
  }
}
