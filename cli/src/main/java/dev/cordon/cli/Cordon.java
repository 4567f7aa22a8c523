package dev.cordon.cli;

import dev.cordon.cli.archive.Archiver;
import dev.cordon.cli.archive.ClassArchive;
import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.command.Action;
import dev.cordon.cli.command.Commands;
import dev.cordon.cli.command.Session;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Terminal;
import dev.cordon.cli.view.Hints;
import dev.cordon.platform.document.InputError;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Reads the command line, runs one command, and turns whatever goes wrong into an exit code. */
public final class Cordon {
  private Cordon() {}

  public static void main(String[] arguments) {
    // The JDK would otherwise send a POST again by itself when the answer is cut short.
    System.setProperty("sun.net.http.retryPost", "false");
    Map<String, String> environment = System.getenv();
    int exitCode = run(List.of(arguments), environment, Terminal.system(environment));
    ClassArchive.of("cli", System.getProperty("java.class.path"))
        .filter(ClassArchive::isDue)
        .ifPresent(archive -> Archiver.startWith(Rehearsal.class, archive));
    System.exit(exitCode);
  }

  /** Exit 0: done; 1: the run or a check failed; 2: bad input. */
  public static int run(
      List<String> arguments, Map<String, String> environment, Terminal terminal) {
    boolean json = arguments.stream().takeWhile(a -> !a.equals("--")).anyMatch("--json"::equals);
    Hints hints = new Hints(System.getProperty("cordon.name", "cordon"));
    Session session = new Session(environment, terminal, hints, json);
    try {
      int exitCode = attempt(arguments, session);
      terminal.flush();
      return exitCode;
    } catch (Screen.Closed nobodyReads) {
      return 1;
    }
  }

  private static int attempt(List<String> arguments, Session session) {
    try {
      requireIntact(arguments);
      return dispatch(Commands.forArguments(arguments), arguments, session);
    } catch (Problem problem) {
      return session.report(problem);
    } catch (ParameterException e) {
      return session.report(Problem.badInput("usage", advice(e)));
    } catch (InputError | InvalidPathException e) {
      return session.report(Problem.badInput("bad_input", String.valueOf(e.getMessage())));
    } catch (Screen.Closed e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      return session.report(Problem.failed("unexpected", e.toString()));
    }
  }

  private static int dispatch(CommandLine commands, List<String> arguments, Session session)
      throws IOException {
    ParseResult parsed = commands.parseArgs(arguments.toArray(String[]::new));
    if (parsed.isVersionHelpRequested()) {
      String version =
          Objects.requireNonNullElse(Cordon.class.getPackage().getImplementationVersion(), "dev");
      session.screen().line("cordon " + version);
      session.answer(Json.object().with("version", version));
      return 0;
    }
    List<CommandLine> path = parsed.asCommandLineList();
    CommandLine last = path.get(path.size() - 1);
    boolean help = false;
    for (CommandLine command : path) {
      help |= command.isUsageHelpRequested();
    }
    if (!help && last.getCommand() instanceof Action action) {
      return action.run(session);
    }
    String usage = last.getUsageMessage(Ansi.OFF);
    if (!help) {
      throw Problem.badInput("usage", "name a command\n\n" + usage);
    }
    usage.lines().forEach(session.screen()::line);
    session.answer(Json.object().with("help", usage));
    return 0;
  }

  private static String advice(ParameterException e) {
    String advice = "see: " + e.getCommandLine().getCommandSpec().qualifiedName() + " --help";
    if (e instanceof UnmatchedArgumentException unknown && !unknown.getSuggestions().isEmpty()) {
      advice = "did you mean " + unknown.getSuggestions().get(0) + "?";
    }
    boolean takesCommand =
        e.getCommandLine().getCommandSpec().positionalParameters().stream()
            .anyMatch(
                parameter -> parameter.paramLabel().equals("COMMAND") && parameter.isMultiValue());
    if (e instanceof UnmatchedArgumentException && takesCommand) {
      advice = "a command with options of its own goes after --; " + advice;
    }
    return e.getMessage() + "; " + advice;
  }

  /** Java puts U+FFFD for bytes that the locale does not explain; that would be another command. */
  private static void requireIntact(List<String> arguments) {
    if (arguments.stream().anyMatch(argument -> argument.indexOf(0xfffd) >= 0)) {
      throw Problem.badInput(
          "bad_encoding", "an argument is not text in this locale; use UTF-8 and LC_ALL=C.UTF-8");
    }
  }
}
