package dev.cordon.policy.survey;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a statement inherits from those around it.
 *
 * @param variables those set for it alone, as in {@code CI=1 npm test}
 * @param functions those that are sure to be defined by the time that it runs
 * @param input the text on its standard input; null when that is a named file
 * @param started whether a program, and not the shell or a wrapper, starts it
 */
record Scope(
    Map<String, Arg> variables,
    Set<String> functions,
    @Nullable Arg input,
    @Nullable Invocation wrapper,
    boolean started) {
  static final Scope TOP = new Scope(Map.of(), Set.of(), Arg.ANY_WORDS, null, false);

  Scope with(Map<String, Arg> more) {
    if (more.isEmpty()) {
      return this;
    }
    Map<String, Arg> all = new HashMap<>(variables);
    all.putAll(more);
    return new Scope(all, functions, input, wrapper, started);
  }

  Scope knowing(Set<String> defined) {
    return new Scope(variables, defined, input, wrapper, started);
  }

  Scope reading(@Nullable Arg text) {
    return new Scope(variables, functions, text, wrapper, started);
  }

  Scope behind(Invocation outer) {
    return new Scope(variables, Set.of(), input, outer, started);
  }

  Scope startedBy(Invocation outer) {
    return new Scope(variables, Set.of(), input, outer, true);
  }

  Scope inNewShell() {
    return new Scope(variables, Set.of(), input, null, started);
  }
}
