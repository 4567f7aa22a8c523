package dev.cordon.executor.cli;

import dev.cordon.executor.sandbox.CommandSpec;
import dev.cordon.executor.sandbox.Fittings;
import dev.cordon.platform.output.Transcript;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One kind of agent CLI, as one profile sets it up. */
public interface Cli {
  /**
   * What one session starts from.
   *
   * @param resumes whether an earlier session has run in this home
   * @param key what stands for the model's key; empty with no endpoint
   * @param proxy the variables that lead programs to the proxy
   */
  record Start(
      String prompt,
      boolean resumes,
      Optional<String> conversation,
      String key,
      Map<String, String> proxy) {}

  /** Takes what a CLI's output says. */
  interface Hearer {
    void note(Transcript.Kind kind, String text);

    void tool(Transcript.Kind kind, String tool, String text);

    /** The conversation now has something in it, and can be resumed by this id. */
    void conversation(String id);

    /** The CLI says that it gave up. */
    void failed(String why);
  }

  Fittings fittings();

  Optional<String> version();

  /** Files in the home that the CLI would obey and that commands can write, with harmless texts. */
  default Map<String, String> resets() {
    return Map.of();
  }

  /** The command that starts it, given how a command of the run would be started. */
  CommandSpec start(Start start, Supplier<CommandSpec> usual);

  /** Reads one session's standard output, a line at a time. */
  Consumer<String> reader(Hearer hearer);

  /** Whether its tool calls come to the hook. */
  default boolean hasHook() {
    return true;
  }

  /**
   * Whether it leaves a held call behind and goes back to its model, and so does not print such a
   * call either.
   */
  default boolean isImpatient() {
    return false;
  }
}
