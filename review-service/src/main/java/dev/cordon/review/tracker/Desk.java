package dev.cordon.review.tracker;

import dev.cordon.review.forge.Comments;
import dev.cordon.review.forge.ForgeEntry;
import dev.cordon.review.forge.Forges;
import dev.cordon.review.forge.Jira;
import dev.cordon.review.webhook.Heard.Ask;
import dev.cordon.review.webhook.Heard.Issue;
import dev.cordon.review.webhook.Heard.Place;
import java.io.IOException;
import java.net.URI;
import java.util.Optional;

/** The API behind a tracker. Its address comes from configuration, never from a webhook. */
sealed interface Desk {
  boolean serves(String project);

  /** What people call an issue, such as {@code acme/shop#12} or {@code SHOP-12}. */
  String keyOf(Place place);

  /** The repository that a project's issues belong to, if they belong to one. */
  Optional<String> repoOf(Place place);

  Issue issueOf(Ask ask) throws IOException, InterruptedException;

  /** Whether the person has the role, or is in a group, that is allowed. */
  boolean vouches(Allowed allowed, Ask ask) throws IOException, InterruptedException;

  Comments comments(Place place);

  default boolean permits(Allowed allowed, Ask ask) throws IOException, InterruptedException {
    return allowed.names(ask.by()) || vouches(allowed, ask);
  }

  /** GitHub or GitLab. */
  record OfForge(Forges forges, ForgeEntry forge) implements Desk {
    Forges.Found find(Place place) {
      return new Forges.Found(forge, forges.project(forge, place.project()));
    }

    @Override
    public boolean serves(String project) {
      return forge.serves(project);
    }

    @Override
    public String keyOf(Place place) {
      boolean mergeRequest = place.pull() && forge.kind() == ForgeEntry.Kind.gitlab;
      return place.project() + (mergeRequest ? "!" : "#") + place.number();
    }

    @Override
    public Optional<String> repoOf(Place place) {
      return Optional.of(forge.repoOf(place.project()));
    }

    @Override
    public Issue issueOf(Ask ask) {
      return ask.issue();
    }

    @Override
    public boolean vouches(Allowed allowed, Ask ask) throws IOException, InterruptedException {
      return allowed.role().isPresent()
          && find(ask.place())
              .project()
              .roleOf(ask.by().login(), ask.by().id())
              .includes(allowed.role().get());
    }

    @Override
    public Comments comments(Place place) {
      return place.pull()
          ? find(place).project().onPull(place.number())
          : find(place).project().onIssue(place.number());
    }
  }

  /** Jira. */
  record OfJira(Jira jira, URI url) implements Desk {
    @Override
    public boolean serves(String project) {
      return true;
    }

    @Override
    public String keyOf(Place place) {
      return place.project() + "-" + place.number();
    }

    @Override
    public Optional<String> repoOf(Place place) {
      return Optional.empty();
    }

    /** The webhook for a comment leaves out the issue's description. */
    @Override
    public Issue issueOf(Ask ask) throws IOException, InterruptedException {
      String key = keyOf(ask.place());
      boolean leftOut = ask.labels().isEmpty() && ask.issue().text().isEmpty();
      return new Issue(
          ask.issue().title(),
          leftOut ? jira.description(key) : ask.issue().text(),
          url + "/browse/" + key);
    }

    @Override
    public boolean vouches(Allowed allowed, Ask ask) throws IOException, InterruptedException {
      return !allowed.groups().isEmpty()
          && jira.groupsOf(ask.by().login(), ask.by().id()).stream()
              .anyMatch(allowed.groups()::contains);
    }

    @Override
    public Comments comments(Place place) {
      return jira.on(keyOf(place));
    }
  }
}
