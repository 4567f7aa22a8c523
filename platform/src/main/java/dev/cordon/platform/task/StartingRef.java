package dev.cordon.platform.task;

import dev.cordon.platform.git.remote.Remote;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TaskSource;
import dev.cordon.schemas.avro.WorkspaceTerms;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The ref that a run starts from. The node checks it out, and delivery holds the base to it. */
public final class StartingRef {
  private static final String PULL_REQUEST_BRANCH = "pull-request-branch";
  private static final Pattern PAGE =
      Pattern.compile(
          "(?<repo>.+?)/(?:(?<pull>pulls?)|-/merge_requests)/(?<number>\\d+)(?:[/?#].*)?");

  private StartingRef() {}

  /** None for the repository's HEAD. */
  public static Optional<String> of(Task task, WorkspaceTerms terms) {
    return task.getRef()
        .or(terms::getRepoRef)
        .filter(unused -> !task.getUncommitted())
        .flatMap(name -> name.equals(PULL_REQUEST_BRANCH) ? headOf(task) : Optional.of(name));
  }

  /** Where a forge publishes its head, if the task's source is a pull request to its repository. */
  private static Optional<String> headOf(Task task) {
    Matcher page = PAGE.matcher(task.getSource().flatMap(TaskSource::getUrl).orElse(""));
    if (!page.matches()) {
      return Optional.empty();
    }
    Optional<String> own = task.getRepo().flatMap(StartingRef::identity);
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
