package dev.cordon.review.webhook;

import java.util.List;

/** What a webhook says, in the same words for every tracker. */
public sealed interface Heard {
  /** Nothing that Cordon acts on. */
  record Ignored(String reason) implements Heard {}

  /** A pull request was merged, closed or reopened. */
  record PullChanged(String project, long number) implements Heard {}

  /**
   * Someone added labels or a comment, which may ask for work.
   *
   * @param occasion tells this act from all others in its place, by signed fields alone
   * @param labels those that were added just now
   * @param comment empty for labels, and for a review that has only comments on lines
   * @param line the {@code path:line} that the comment is on, or empty
   * @param review the id of the review that it came with, or 0
   */
  record Ask(
      Place place,
      String occasion,
      Person by,
      Issue issue,
      List<String> labels,
      String comment,
      String line,
      long review)
      implements Heard {

    static Ask labelled(Place place, String occasion, Person by, Issue issue, List<String> labels) {
      return new Ask(place, "label " + occasion, by, issue, labels, "", "", 0);
    }

    static Ask commented(
        Place place, String id, Person by, Issue issue, String comment, String line) {
      return new Ask(place, "comment " + id, by, issue, List.of(), comment, line, 0);
    }
  }

  /**
   * An issue or a pull request.
   *
   * @param project a repository's path, or a Jira project's key
   */
  record Place(String project, long number, boolean pull) {}

  /** A user. {@code id} is empty where the tracker has none, and so may {@code login} be. */
  record Person(String login, String id) {
    public String name() {
      return login.isEmpty() ? id : login;
    }
  }

  /** An issue as it read at that moment. Jira's URL, and at times its text, are left out. */
  record Issue(String title, String text, String url) {}
}
