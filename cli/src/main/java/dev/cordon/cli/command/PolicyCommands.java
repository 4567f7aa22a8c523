package dev.cordon.cli.command;

import picocli.CommandLine.Command;

@Command(
    name = "policy",
    description = "Try, store and read policies.",
    subcommands = {
      PolicyCheck.class,
      PolicyPut.class,
      PolicyGet.class,
      PolicyReplay.class,
      PolicySuggest.class,
      PolicyLint.class
    })
final class PolicyCommands {}
