package dev.cordon.cli.command;

import picocli.CommandLine.Command;

@Command(
    name = "agent",
    description = "Install an agent's CLI on this node.",
    subcommands = AgentInstall.class)
final class AgentCommands {}
