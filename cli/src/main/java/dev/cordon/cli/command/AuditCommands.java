package dev.cordon.cli.command;

import picocli.CommandLine.Command;

@Command(
    name = "audit",
    description = "Replay, search and compare past runs.",
    subcommands = {AuditReplay.class, AuditSearch.class, AuditCompare.class, AuditRebuild.class})
final class AuditCommands {}
