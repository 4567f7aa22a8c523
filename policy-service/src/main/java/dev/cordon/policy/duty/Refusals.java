package dev.cordon.policy.duty;

import dev.cordon.platform.run.Action;
import dev.cordon.platform.run.Run;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.platform.value.ShellWords;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.Program;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tells a reviewer what the run tried and was not let do. A script may have carried on without it.
 */
final class Refusals {
  private static final int SHOWN = 5;
  private static final Set<Action.State> REFUSED =
      Set.of(Action.State.denied, Action.State.rejected, Action.State.unanswered);

  private Refusals() {}

  static List<String> of(Run run) {
    List<String> all =
        run.actions().all().stream()
            .filter(action -> REFUSED.contains(action.state()))
            .map(
                action -> "An action was " + action.state() + ": " + Excerpt.of(words(action), 200))
            .distinct()
            .toList();
    return all.size() <= SHOWN
        ? all
        : Stream.concat(
                all.stream().limit(SHOWN),
                Stream.of((all.size() - SHOWN) + " more actions were refused."))
            .toList();
  }

  private static String words(Action action) {
    if (action.subject() instanceof CommandRequested command) {
      return command.getText();
    }
    return action.subject() instanceof Program program
        ? ShellWords.join(program.getArguments())
        : action.decision().orElseThrow().getReason();
  }
}
