package dev.cordon.workspace.runs;

import dev.cordon.platform.git.remote.Remote;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TaskSource;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the ref under which a forge publishes the head of a task's pull request. */
final class PullRequests {
  private static final Pattern PAGE =
      Pattern.compile(
          "(?<repo>.+?)/(?:(?<pull>pulls?)|-/merge_requests)/(?<number>\\d+)(?:[/?#].*)?");

  private PullRequests() {}

  /** The ref, if the task's source is the page of a pull request to the task's own repository. */
  static Optional<String> headOf(Task task) {
    Matcher page = PAGE.matcher(task.getSource().flatMap(TaskSource::getUrl).orElse(""));
    if (!page.matches()) {
      return Optional.empty();
    }
    Optional<String> own = task.getRepo().flatMap(PullRequests::identity);
    if (own.isEmpty() || !own.equals(identity(page.group("repo")))) {
      return Optional.empty();
    }
    String kind = page.group("pull") != null ? "pull" : "merge-requests";
    return Optional.of("refs/" + kind + "/" + page.group("number") + "/head");
  }

  /** A repository's page and its HTTPS and SSH URLs share a host and a name. */
  private static Optional<String> identity(String url) {
    return Remote.tryParse(url)
        .map(remote -> remote.host() + "/" + remote.name().toLowerCase(Locale.ROOT));
  }
}
