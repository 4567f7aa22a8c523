package dev.cordon.cli.command;

import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Every command, and the options that all of them take. */
@Command(
    name = "cordon",
    description = "Governed, sandboxed runs for coding agents.",
    synopsisSubcommandLabel = "COMMAND",
    footer = {"", "Exit codes: 0 done, 1 the run or a check failed, 2 bad input."})
public final class Commands {
  private static final List<Class<?>> ALL =
      List.of(
          Init.class,
          Run.class,
          Ls.class,
          Show.class,
          Logs.class,
          Diff.class,
          Events.class,
          Exec.class,
          Ps.class,
          Kill.class,
          Wait.class,
          Preview.class,
          BrowserCommands.class,
          Web.class,
          Finish.class,
          Review.class,
          Validate.class,
          Continue.class,
          Approve.class,
          Reject.class,
          Cancel.class,
          Apply.class,
          Pause.class,
          Resume.class,
          Snapshots.class,
          Rewind.class,
          Fork.class,
          Gc.class,
          Mcp.class,
          Forges.class,
          NodeCommands.class,
          PolicyCommands.class,
          SchemaCommand.class,
          AgentCommands.class,
          SecretCommands.class,
          EvidenceCommands.class,
          TokenCommands.class,
          LoginCommands.In.class,
          LoginCommands.Out.class,
          LoginCommands.Who.class,
          AuditCommands.class,
          DeadLetterCommands.class,
          KafkaConfig.class,
          KafkaSetupCommand.class,
          Up.class,
          Down.class,
          Backup.class,
          Restore.class,
          DeployCommands.class,
          Status.class,
          CheckConfig.class,
          Doctor.class,
          Completion.class);

  @Option(
      names = "--json",
      scope = ScopeType.INHERIT,
      description = "Print one JSON value and nothing else.")
  boolean json;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  /** A parser for these arguments. Describing a command takes time, so only the named one is. */
  public static CommandLine forArguments(List<String> arguments) {
    String first = arguments.isEmpty() ? "" : arguments.get(0);
    List<Class<?>> named =
        ALL.stream()
            .filter(type -> type.getAnnotation(Command.class).name().equals(first))
            .limit(1)
            .toList();
    // Picocli would load java.sql and java.time to offer converters that no command uses.
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    CommandLine parser = new CommandLine(new Commands());
    boolean version = arguments.equals(List.of("--version"));
    // A lambda on a class of picocli's would keep that class out of the class archive.
    for (Class<?> type : named.isEmpty() && !version ? ALL : named) {
      parser.addSubcommand(type);
    }
    // An argument that starts with @ is text, not the name of a file of more arguments.
    return parser
        .setExpandAtFiles(false)
        .setUsageHelpWidth(100)
        .setUsageHelpLongOptionsMaxWidth(28);
  }
}
