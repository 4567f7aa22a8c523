package dev.cordon.policy.rule;

import dev.cordon.platform.document.InputError;
import dev.cordon.policy.survey.Invocation;
import dev.cordon.policy.survey.Places;
import dev.cordon.schemas.run.SandboxPath;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Whether a program is the one that its name suggests, and will run only its own code.
 *
 * @param path the task's folders before PATH
 * @param variables those that the command may set for all that it runs
 */
public record Trust(List<String> path, Set<String> variables) {
  private static final List<String> SYSTEM =
      List.of("/bin", "/usr/bin", "/usr/local/bin", "/sbin", "/usr/sbin");

  /** Whether a wrapper is the system's own, and unchanged by any variable. */
  public boolean covers(Invocation wrapper) {
    return isOnPath(wrapper) && variable(wrapper, Map.of()).isEmpty();
  }

  boolean isProgram(Phrase phrase, Invocation call) {
    if (!phrase.program().contains("/")) {
      return call.name().equals(phrase.program()) && isOnPath(call);
    }
    Optional<String> named = Places.resolve(SandboxPath.PROJECT.value(), phrase.program());
    return call.program().isKnown()
        && call.program().text().contains("/")
        && named.equals(place(call));
  }

  /** What would make the program run other code, unless the phrase itself names it. */
  Optional<String> objection(Phrase phrase, Invocation call) {
    return variable(call, phrase.variables())
        .map(name -> "the variable " + InputError.quote(name))
        .or(
            () ->
                Hazards.option(Aliases.program(call.name()), call.args(), phrase.words())
                    .map(arg -> "the word " + InputError.quote(arg.toString())));
  }

  private Optional<String> variable(Invocation call, Map<String, String> named) {
    Stream<String> own =
        call.variables().entrySet().stream()
            .filter(set -> !set.getValue().text().equals(named.get(set.getKey())))
            .map(Map.Entry::getKey);
    return Stream.concat(own, variables.stream())
        .filter(name -> Hazards.isVariable(call.name(), name))
        .sorted()
        .findFirst();
  }

  private boolean isOnPath(Invocation call) {
    String written = call.program().text();
    if (!call.program().isKnown() || !written.contains("/")) {
      return call.program().isKnown();
    }
    // A folder before ".." may be a link, so such a path says nothing of where it leads.
    boolean climbs = written.matches("(?s).*[^./]/+(\\./+)*\\.\\./.*");
    return !climbs
        && Stream.concat(SYSTEM.stream(), path.stream())
            .anyMatch(
                folder ->
                    Places.resolve(SandboxPath.PROJECT.value(), folder + "/" + call.name())
                        .equals(place(call)));
  }

  private static Optional<String> place(Invocation call) {
    return Places.resolve(call.directory().orElse(null), call.program().text());
  }
}
