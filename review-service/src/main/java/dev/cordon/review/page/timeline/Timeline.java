package dev.cordon.review.page.timeline;

import dev.cordon.platform.log.Entry;
import dev.cordon.platform.log.History;
import dev.cordon.review.page.status.Badge;
import dev.cordon.review.page.status.Names;
import dev.cordon.review.page.text.Links;
import dev.cordon.review.page.text.Paged;
import dev.cordon.review.page.text.Query;
import dev.cordon.review.page.text.Words;
import dev.cordon.schemas.avro.ActionRequested;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.run.Action;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Picks the events that a person wants to see, and gives one page of them. */
public final class Timeline {
  private static final int SHOWN = 100;

  /** Which moments to show, when not all. */
  public enum Filter {
    problems,
    commands
  }

  private Timeline() {}

  /** The page that the query names, or the one that holds the event numbered {@code at}. */
  public static Paged<Moment> of(Run run, History history, Query query) throws IOException {
    Optional<Filter> filter = query.word("show", List.of(Filter.values()));
    List<String> words = Words.sought(query.text("q"));
    List<Moment> all = new ArrayList<>();
    history.forEach(
        run,
        entry ->
            momentOf(run, entry)
                .filter(moment -> filter.map(it -> passes(moment, it)).orElse(true))
                .filter(moment -> Words.holds(moment.text(), words))
                .ifPresent(all::add));
    int page =
        query
            .number("at", 1, Integer.MAX_VALUE)
            .map(seq -> (int) all.stream().filter(it -> it.seq() < seq).count() / SHOWN + 1)
            .orElse(query.page());
    return Paged.of(all, page, SHOWN);
  }

  private static boolean passes(Moment moment, Filter filter) {
    return filter == Filter.commands
        ? moment instanceof Moment.Ran
        : Set.of(Badge.Tone.bad, Badge.Tone.warn, Badge.Tone.waits).contains(moment.badge().tone());
  }

  private static Optional<Moment> momentOf(Run run, Entry entry) {
    Object body = entry.event().getBody();
    if (body instanceof CommandRequested request) {
      return run.commands().find(request.getCommand()).map(Moment.Ran::new);
    }
    if (body instanceof ActionRequested request) {
      return run.actions()
          .find(request.getAction())
          .filter(it -> it.state() != Action.State.cleared || it.wasApproved())
          .map(
              it ->
                  new Moment.Noted(
                      entry.seq(),
                      entry.event().getAt(),
                      Badge.of(it),
                      Names.action(it),
                      it.approval()
                          .map(Links::approval)
                          .or(() -> it.command().map(id -> Links.command(run.id(), id)))));
    }
    return new Milestones(entry).read();
  }
}
