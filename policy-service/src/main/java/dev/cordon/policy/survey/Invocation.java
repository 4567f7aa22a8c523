package dev.cordon.policy.survey;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One place where the text runs a program, a builtin or a function. */
public final class Invocation {
  /** What it takes for an invocation to be allowed. Deny and ask rules hold for every role. */
  public enum Role {
    /** It needs an allow rule, or takes the default. */
    PROGRAM,
    /** It only passes control on, so it needs no rule if it is the system's own program. */
    WRAPPER,
    /** It is a builtin that touches only the shell, and needs no rule. */
    BUILTIN,
    /** It calls a function whose body is decided where it is defined. */
    FUNCTION,
    /** Another program starts it, and that program's rule covers it. */
    STARTED
  }

  private final List<Arg> words;
  private final Scope scope;
  private final @Nullable String directory;
  private final Set<Invocation> sources = new LinkedHashSet<>();
  private Role role;

  Invocation(List<Arg> words, Scope scope, @Nullable String directory) {
    this.words = List.copyOf(words);
    this.scope = scope;
    this.directory = directory;
    this.role = scope.started() ? Role.STARTED : Role.PROGRAM;
  }

  public Arg program() {
    return words.get(0);
  }

  /** The program's name without its folder. */
  public String name() {
    return program().baseName().text();
  }

  public List<Arg> args() {
    return words.subList(1, words.size());
  }

  public Role role() {
    return role;
  }

  /** The variables that are set for this invocation alone. */
  public Map<String, Arg> variables() {
    return scope.variables();
  }

  /** The working directory, if every {@code cd} before it succeeds; empty when unknown. */
  public Optional<String> directory() {
    return Optional.ofNullable(directory);
  }

  /** The wrapper that it stands behind. */
  public Optional<Invocation> wrapper() {
    return Optional.ofNullable(scope.wrapper());
  }

  /** The invocations whose output reaches this one, by pipe, substitution or variable. */
  public Set<Invocation> sources() {
    return sources;
  }

  /** Whether this one's arguments can turn out to be those of {@code actual}. */
  public boolean couldBe(Invocation actual) {
    String pattern =
        args().stream()
            .map(
                arg ->
                    arg.shape() == Arg.Shape.GLOB ? arg.text().replace('*', Arg.HOLE) : arg.text())
            .collect(Collectors.joining(" "));
    return Wildcards.match(pattern, Arg.HOLE, Arg.joined(actual.args()).text());
  }

  Scope scope() {
    return scope;
  }

  void actsAs(Role found) {
    role = scope.started() ? Role.STARTED : found;
  }

  @Override
  public String toString() {
    return words.stream().map(Arg::toString).collect(Collectors.joining(" "));
  }
}
