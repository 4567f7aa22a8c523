package dev.cordon.review.page.status;

import dev.cordon.platform.output.ActionWords;
import dev.cordon.platform.value.ShellWords;
import dev.cordon.review.page.text.Words;
import dev.cordon.schemas.avro.Program;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.run.Action;
import dev.cordon.schemas.run.Run;
import java.util.List;
import java.util.stream.Stream;

/** What to call a run, its repository and its actions. */
public final class Names {
  private Names() {}

  public static String title(Run run) {
    Task task = run.task();
    return task.getPrompt()
        .filter(prompt -> !prompt.isBlank())
        .or(() -> task.getCommands().stream().findFirst())
        .map(text -> Words.opening(text.strip().lines().findFirst().orElse(""), 120))
        .orElse("Run " + run.id());
  }

  /** The last two parts of the repository's address, such as acme/shop. */
  public static String repo(Run run) {
    List<String> parts =
        Stream.of(run.task().getRepo().orElse("").replaceFirst("\\.git/?$", "").split("[/:]", -1))
            .filter(part -> !part.isEmpty())
            .toList();
    return parts.isEmpty()
        ? "no repository"
        : String.join("/", parts.subList(Math.max(0, parts.size() - 2), parts.size()));
  }

  public static String action(Action action) {
    return action.subject() instanceof Program program ? program(program) : ActionWords.of(action);
  }

  /** A program may be given any name, so it is shown by the path that it is run by. */
  public static String program(Program program) {
    return ShellWords.join(
        Stream.concat(Stream.of(program.getPath()), program.getArguments().stream().skip(1))
            .toList());
  }

  /** The start of a command's text, or its id if the run has no such command. */
  public static String command(Run run, String id) {
    return run.commands().find(id).map(it -> Words.opening(it.request().getText(), 60)).orElse(id);
  }
}
