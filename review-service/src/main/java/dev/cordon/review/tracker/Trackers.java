package dev.cordon.review.tracker;

import dev.cordon.platform.config.ConfigFile;
import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import dev.cordon.review.forge.ForgeEntry;
import dev.cordon.review.forge.Forges;
import dev.cordon.review.forge.Jira;
import dev.cordon.review.webhook.Dialect;
import java.io.IOException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Reads the {@code trackers} section as it is now. */
public final class Trackers {
  private static final Keyword USUAL_COMMAND = new Keyword("/cordon");

  private final ConfigFile config;
  private final Forges forges;
  private final InstantSource clock;
  private final Map<Jira.Site, Jira> connected = new ConcurrentHashMap<>();

  public Trackers(ConfigFile config, Forges forges, InstantSource clock) {
    this.config = config;
    this.forges = forges;
    this.clock = clock;
  }

  /** Every tracker's name, once its entry and its secret have been read. */
  public List<String> check() throws IOException {
    List<String> names = new ArrayList<>(config.named("trackers").keySet());
    for (String name : names) {
      find(name).ifPresent(tracker -> tracker.secret().text());
    }
    return names;
  }

  /** Reads every entry for its mistakes, and opens none of their files. */
  public void checkEntries() throws IOException {
    for (String name : config.named("trackers").keySet()) {
      find(name);
    }
  }

  Optional<Tracker> find(String name) throws IOException {
    Value entry = config.named("trackers").get(name);
    if (entry == null) {
      return Optional.empty();
    }
    boolean jira =
        entry.entries().containsKey("kind")
            || (name.equals("jira") && !entry.entries().containsKey("forge"));
    return Optional.of(jira ? ofJira(name, entry) : ofForge(name, entry));
  }

  private Tracker ofJira(String name, Value value) {
    Optional.ofNullable(value.entries().get("kind"))
        .filter(kind -> !kind.text().equals("jira"))
        .ifPresent(
            kind -> {
              throw kind.error("'kind' is only for jira; for GitHub or GitLab, name a 'forge'");
            });
    Mapping entry =
        value.mapping(
            "kind", "url", "username", "token_file", "ca_file", "secret_file", "allow", "routes");
    Jira.Site site =
        new Jira.Site(
            ConfigFile.root(entry.require("url")),
            entry.get("username").map(Value::text),
            config.secret(entry.require("token_file")),
            entry.get("ca_file").map(config::file));
    return new Tracker(
        name,
        Dialect.jira,
        config.secret(entry.require("secret_file")),
        new Desk.OfJira(connected.computeIfAbsent(site, it -> new Jira(it, clock)), site.url()),
        routes(entry, Dialect.jira, Allowed.read(Dialect.jira, entry.require("allow"))),
        Optional.empty());
  }

  private Tracker ofForge(String name, Value value) throws IOException {
    Mapping entry = value.mapping("forge", "secret_file", "allow", "routes", "follow_up");
    String wanted = entry.get("forge").map(Value::text).orElse(name);
    ForgeEntry forge =
        forges
            .named(wanted)
            .orElseThrow(
                () ->
                    value.error(
                        "'forges' has no entry '%s' for %s; add one, name another as 'forge', or write 'kind: jira'"
                            .formatted(wanted, value.label())));
    Dialect dialect = Dialect.valueOf(forge.kind().name());
    Allowed allowed =
        entry.get("allow").map(it -> Allowed.read(dialect, it)).orElse(Allowed.WRITERS);
    return new Tracker(
        name,
        dialect,
        config.secret(entry.require("secret_file")),
        new Desk.OfForge(forges, forge),
        routes(entry, dialect, allowed),
        followUps(entry.get("follow_up"), dialect, allowed));
  }

  private static List<Route> routes(Mapping entry, Dialect dialect, Allowed allowed) {
    return entry.list("routes").stream().map(it -> Route.read(dialect, allowed, it)).toList();
  }

  private static Optional<Tracker.FollowUps> followUps(
      Optional<Value> value, Dialect dialect, Allowed usual) {
    if (value.filter(it -> !it.isMapping() && !it.bool()).isPresent()) {
      return Optional.empty();
    }
    Optional<Mapping> entry =
        value.filter(Value::isMapping).map(it -> it.mapping("comment", "any_on_drafts", "allow"));
    return Optional.of(
        new Tracker.FollowUps(
            entry.flatMap(it -> it.get("comment")).map(Keyword::read).orElse(USUAL_COMMAND),
            entry.flatMap(it -> it.get("any_on_drafts")).map(Value::bool).orElse(true),
            entry
                .flatMap(it -> it.get("allow"))
                .map(it -> Allowed.read(dialect, it))
                .orElse(usual)));
  }
}
