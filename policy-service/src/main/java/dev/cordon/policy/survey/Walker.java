package dev.cordon.policy.survey;

import dev.cordon.platform.document.InputError;
import dev.cordon.policy.shell.Budget;
import dev.cordon.policy.shell.Redirect;
import dev.cordon.policy.shell.Script;
import dev.cordon.policy.shell.Statement;
import dev.cordon.policy.shell.TooComplex;
import dev.cordon.policy.shell.Word;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Walks every statement of one command's text, and of each text that it hands to a shell. */
final class Walker {
  private static final int MAX_INVOCATIONS = 2000;

  private final Budget budget = new Budget();
  private final Flows flows = new Flows(budget);
  private final Variables variables = new Variables(this);
  private final Expander expander = new Expander(this);
  private final List<Invocation> invocations = new ArrayList<>();
  private final Set<Doubt> doubts = new LinkedHashSet<>();
  private final Map<String, Set<Invocation>> functions = new HashMap<>();
  private final Set<Invocation> outlets = new HashSet<>();
  private @Nullable String directory;

  Walker(String directory) {
    this.directory = directory;
  }

  Budget budget() {
    return budget;
  }

  Flows flows() {
    return flows;
  }

  Variables variables() {
    return variables;
  }

  Expander expander() {
    return expander;
  }

  void unknown(String why) {
    doubts.add(new Doubt(Doubt.Kind.UNKNOWN, why));
  }

  Survey finish() {
    variables.checkEvaluated();
    return new Survey(
        invocations, List.copyOf(doubts), variables.assigned(), variables.unsetNames());
  }

  void script(String text, Scope outer, boolean isBash) {
    budget.enter();
    Script script = Script.parse(text, budget);
    script.error().ifPresent(error -> doubts.add(new Doubt(Doubt.Kind.UNPARSED, error)));
    if (script.needsBash() && !isBash) {
      unknown("it gives Bash's own syntax to a shell that may read it otherwise");
    }
    Set<String> defined = new HashSet<>(outer.functions());
    for (Statement statement : script.statements()) {
      walk(statement, outer.knowing(defined));
      if (statement instanceof Statement.Definition definition) {
        defined.add(definition.name());
      }
    }
    budget.leave();
  }

  /** Walks an argument that a shell will run. The known part of it still meets the rules. */
  void code(Arg text, Scope scope, boolean isBash) {
    if (!text.isKnown()) {
      unknown("a shell runs text that is built as the command runs");
    }
    script(text.text().replace(String.valueOf(Arg.HOLE), "${_}"), scope, isBash);
  }

  /** Walks the substitutions in a value that Bash will expand a second time. */
  void expandAgain(Arg value) {
    budget.enter();
    Script.parseExpanded(value.text().replace(Arg.HOLE, '0'), budget)
        .ifPresent(word -> expander.value(word, Scope.TOP));
    budget.leave();
  }

  void substitution(Word.Substitution substitution, Scope scope) {
    Flows.Mark mark = flows.mark();
    boolean isOutlet = substitution.flow() == Word.Flow.TO_PROCESS;
    apart(() -> walkAll(substitution.body(), isOutlet ? scope.reading(Arg.ANY_WORDS) : scope));
    if (isOutlet) {
      outlets.addAll(flows.readersSince(mark));
    }
  }

  /** Runs a part of the walk whose changes of directory do not last. */
  void apart(Runnable part) {
    String before = directory;
    part.run();
    directory = before;
  }

  void changeDirectory(Arg target) {
    directory = target.isKnown() ? Places.resolve(directory, target.text()).orElse(null) : null;
  }

  void invoke(List<Arg> words, Scope scope) {
    if (words.isEmpty()) {
      return;
    }
    if (invocations.size() == MAX_INVOCATIONS) {
      throw new TooComplex("it holds more than " + MAX_INVOCATIONS + " commands");
    }
    budget.spend(words.size() + scope.variables().size());
    Invocation call = new Invocation(words, scope, directory);
    invocations.add(call);
    flows.run(List.of(call));
    flows.run(functions.getOrDefault(call.program().text(), Set.of()));
    if (call.program().splits() || !call.program().baseName().isKnown()) {
      unknown("the name of a program is built as the command runs");
    }
    budget.enter();
    if (!new Builtins(this, call).follow()) {
      apart(() -> new Launchers(this, call).follow());
    }
    budget.leave();
    if (scope.functions().contains(call.program().text())) {
      call.actsAs(Invocation.Role.FUNCTION);
    }
  }

  private void walkAll(List<Statement> statements, Scope scope) {
    statements.forEach(statement -> walk(statement, scope));
  }

  private void walk(Statement statement, Scope scope) {
    if (statement instanceof Statement.Simple command) {
      simple(command, scope);
    } else if (statement instanceof Statement.Pipeline pipeline) {
      pipeline(pipeline, scope);
    } else if (statement instanceof Statement.Compound compound) {
      compound.words().forEach(word -> expander.value(word, scope));
      walkAll(compound.body(), scope);
    } else if (statement instanceof Statement.Subshell subshell) {
      apart(() -> walkAll(subshell.body(), scope));
    } else if (statement instanceof Statement.Each loop) {
      variables.assign(loop.variable(), Arg.of("0"));
      expander.args(loop.words(), scope).forEach(arg -> variables.assign(loop.variable(), arg));
      walkAll(loop.body(), scope);
    } else if (statement instanceof Statement.Redirected redirected) {
      Flows.Mark mark = flows.mark();
      Scope inner = redirect(redirected.redirects(), scope);
      fed(mark, () -> walk(redirected.body(), inner));
    } else if (statement instanceof Statement.Definition definition) {
      define(definition, scope);
    }
  }

  private void define(Statement.Definition definition, Scope scope) {
    String name = definition.name();
    if (Builtins.isInert(name) || Expander.COUNTERS.contains(name)) {
      unknown("it gives " + InputError.quote(name) + " another meaning");
    }
    Flows.Mark mark = flows.mark();
    apart(() -> walk(definition.body(), scope.reading(Arg.ANY_WORDS)));
    functions.computeIfAbsent(name, unused -> new HashSet<>()).addAll(flows.readersSince(mark));
  }

  private void pipeline(Statement.Pipeline pipeline, Scope scope) {
    Flows.Mark start = flows.mark();
    Scope next = scope;
    for (Statement stage : pipeline.stages()) {
      Set<Invocation> upstream = flows.writersSince(start);
      Flows.Mark mark = flows.mark();
      Scope inner = next;
      apart(() -> walk(stage, inner));
      Set<Invocation> readers = flows.readersSince(mark);
      flows.feed(upstream, readers);
      next =
          scope.reading(readers.size() == 1 ? printed(readers.iterator().next()) : Arg.ANY_WORDS);
    }
  }

  /** A guess at a stage's output. It ends in a hole, so it can only make a decision stricter. */
  private static Arg printed(Invocation stage) {
    Arg input = stage.scope().input();
    String text =
        switch (stage.name()) {
          case "echo", "printf" ->
              Arg.joined(stage.args().stream().dropWhile(Arg::isOption).toList())
                  .text()
                  .replace("\\n", "\n");
          case "cat" -> input == null ? "" : input.text();
          default -> "";
        };
    return Arg.of(text + "\n" + Arg.HOLE);
  }

  private void simple(Statement.Simple command, Scope scope) {
    Map<String, Arg> own = new HashMap<>();
    for (Statement.Assignment assignment : command.assignments()) {
      Flows.Mark mark = flows.mark();
      expander.value(assignment.subscript(), scope);
      Arg value = expander.value(assignment.value(), scope);
      variables.keepOutput(assignment.name(), flows.writersSince(mark));
      variables.assignForOneCommand(assignment.name(), value);
      own.put(assignment.name(), value);
    }
    Flows.Mark mark = flows.mark();
    List<Arg> words = expander.args(command.words(), scope);
    Scope inner = redirect(command.redirects(), scope).with(own);
    if (words.isEmpty()
        || Builtins.keepsAssignments(words.get(0).text())
        || functions.containsKey(words.get(0).text())) {
      variables.assigned().addAll(own.keySet());
    }
    fed(mark, () -> invoke(words, inner));
  }

  /** Runs a part that reads the substitutions since {@code mark}, and writes to their outlets. */
  private void fed(Flows.Mark mark, Runnable part) {
    Set<Invocation> ownOutlets = flows.readersSince(mark);
    ownOutlets.retainAll(outlets);
    Set<Invocation> writers = flows.writersSince(mark);
    writers.removeAll(ownOutlets);
    Flows.Mark start = flows.mark();
    part.run();
    flows.feed(writers, flows.readersSince(start));
    flows.feed(flows.writersSince(start), ownOutlets);
  }

  private Scope redirect(List<Redirect> redirects, Scope scope) {
    Scope inner = scope;
    for (Redirect redirect : redirects) {
      Arg target = expander.value(redirect.target(), scope);
      if (!redirect.variable().isEmpty()) {
        variables.assign(redirect.variable(), Arg.of("0"));
      }
      if (redirect.replacesInput() && redirect.isInline()) {
        inner = inner.reading(target);
      } else if (redirect.replacesInput()) {
        inner = inner.reading(Shells.isStream(target) || target.isNumber() ? Arg.ANY_WORDS : null);
      }
    }
    return inner;
  }
}
