package dev.cordon.cli.command;

import picocli.CommandLine.Command;

@Command(
    name = "policy",
    description = "Try, store, bind and read policies.",
    subcommands = {
      PolicyCheck.class,
      PolicyPut.class,
      PolicyGet.class,
      BindingCommands.Bind.class,
      BindingCommands.Listing.class,
      BindingCommands.Unbind.class,
      PolicyReplay.class,
      PolicySuggest.class,
      PolicyLint.class
    })
final class PolicyCommands {}
