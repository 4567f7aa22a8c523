package dev.cordon.policy.survey;

import java.util.Collection;
import java.util.List;
import java.util.Set;

/**
 * All that a text could run, on any path through it.
 *
 * @param variables those that the request sets or the text may assign, for any of its commands
 * @param unset names that the text may unset, so that a function of that name may be gone
 */
public record Survey(
    List<Invocation> invocations, List<Doubt> doubts, Set<String> variables, Set<String> unset) {

  /**
   * Surveys Bash text.
   *
   * @throws dev.cordon.policy.shell.TooComplex if it is past a limit
   */
  public static Survey of(String text, String directory, Collection<String> variables) {
    Walker walker = new Walker(directory);
    variables.forEach(name -> walker.variables().assign(name, Arg.ANY_WORDS));
    walker.script(text, Scope.TOP, true);
    return walker.finish();
  }

  /** Surveys a program that is about to start with exactly these words. */
  public static Survey of(List<String> argv, String directory) {
    Walker walker = new Walker(directory);
    walker.invoke(argv.stream().map(Arg::of).toList(), Scope.TOP);
    return walker.finish();
  }
}
