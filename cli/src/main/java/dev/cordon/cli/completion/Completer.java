package dev.cordon.cli.completion;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Finds the ways to finish a word from the commands' own descriptions, so none is left out. */
public final class Completer {
  private final Supplier<List<Candidate>> runs;

  /** {@code runs} is asked only where a run's id is due. */
  public Completer(Supplier<List<Candidate>> runs) {
    this.runs = runs;
  }

  /** For {@code partial} after the words {@code before}. With none, the shell offers files. */
  public List<Candidate> complete(CommandSpec root, List<String> before, String partial) {
    CommandSpec command = root;
    OptionSpec awaitingValue = null;
    int position = 0;
    for (String word : before) {
      CommandLine subcommand = command.subcommands().get(word);
      if (awaitingValue != null) {
        awaitingValue = null;
      } else if (word.equals("--")) {
        return List.of();
      } else if (word.startsWith("-")) {
        awaitingValue = takingValue(command.optionsMap().get(word));
      } else if (subcommand != null) {
        command = subcommand.getCommandSpec();
      } else {
        position++;
      }
    }
    Stream<Candidate> all;
    if (awaitingValue != null) {
      all = values(awaitingValue);
    } else if (partial.startsWith("-")) {
      all = options(command);
    } else {
      all = arguments(command, position);
    }
    return all.filter(candidate -> candidate.word().startsWith(partial)).toList();
  }

  private static @Nullable OptionSpec takingValue(@Nullable OptionSpec option) {
    return option != null && option.arity().min() > 0 ? option : null;
  }

  private static Stream<Candidate> options(CommandSpec command) {
    return command.options().stream()
        .filter(option -> !option.hidden())
        .map(option -> described(option.longestName(), option.description()));
  }

  private Stream<Candidate> arguments(CommandSpec command, int position) {
    return Stream.concat(
        command.subcommands().values().stream()
            .map(CommandLine::getCommandSpec)
            .filter(subcommand -> position == 0)
            .map(it -> described(it.name(), it.usageMessage().description())),
        command.positionalParameters().stream()
            .filter(parameter -> parameter.index().contains(position))
            .flatMap(this::values));
  }

  /** An enum's constants, the words of a label such as {@code once|run}, or the runs. */
  private Stream<Candidate> values(ArgSpec argument) {
    String label = argument.paramLabel();
    if (label.equals("RUN") || label.startsWith("RUN|")) {
      return runs.get().stream();
    }
    Stream<String> words = Stream.empty();
    if (argument.completionCandidates() != null) {
      words = StreamSupport.stream(argument.completionCandidates().spliterator(), false);
    } else if (label.matches("[a-z_]+(\\|[a-z_]+)+")) {
      words = Stream.of(label.split("\\|"));
    }
    return words.map(word -> new Candidate(word, ""));
  }

  private static Candidate described(String word, String[] description) {
    return new Candidate(word, description.length == 0 ? "" : description[0]);
  }
}
