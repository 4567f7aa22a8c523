package dev.cordon.evidence.http;

import dev.cordon.evidence.compare.Card;
import dev.cordon.evidence.compare.Comparison;
import dev.cordon.evidence.search.Criterion;
import dev.cordon.evidence.search.Search;
import dev.cordon.platform.http.Questions;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.log.Selection;
import dev.cordon.platform.service.Rebuilder;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Answers questions about many runs, and rebuilds what the answers come from. */
@RestController
public class AuditRoutes {
  private static final int MOST = 10_000;

  private final Runs runs;
  private final Search search;
  private final Rebuilder rebuilder;
  private final InstantSource clock;

  AuditRoutes(Runs runs, Search search, Rebuilder rebuilder, InstantSource clock) {
    this.rebuilder = rebuilder;
    this.runs = runs;
    this.search = search;
    this.clock = clock;
  }

  @GetMapping("/v1/audit/search")
  Search.Hits search(HttpServletRequest request) throws IOException, InterruptedException {
    List<String> own = new ArrayList<>(List.of("after", "limit"));
    Stream.of(Criterion.values()).forEach(criterion -> own.add(criterion.word));
    Map<String, String> parameters = Questions.parameters(request, own);
    Map<Criterion, String> patterns = new EnumMap<>(Criterion.class);
    for (Criterion criterion : Criterion.values()) {
      Optional.ofNullable(parameters.get(criterion.word))
          .ifPresent(pattern -> patterns.put(criterion, pattern));
    }
    return search.find(
        Questions.selection(parameters, runs, clock.instant()),
        patterns,
        Questions.run(parameters, "after", runs),
        Questions.number(parameters, "limit", 100, MOST));
  }

  @PostMapping("/v1/audit/rebuild")
  Rebuilder.Rebuilt rebuild() throws IOException, InterruptedException {
    Rebuilder.Rebuilt rebuilt = rebuilder.rebuild();
    search.fill();
    return rebuilt;
  }

  @GetMapping("/v1/audit/agents")
  Comparison agents(HttpServletRequest request) throws IOException, InterruptedException {
    Map<String, String> parameters = Questions.parameters(request, List.of("limit"));
    Selection selection = Questions.selection(parameters, runs, clock.instant());
    int limit = Questions.number(parameters, "limit", 100, MOST);
    List<Card> all = search.cards(Selection.read(Map.of(), clock.instant()));
    return Comparison.of(
        all.stream().filter(card -> selection.covers(card.heading())).toList(), all, limit);
  }
}
