package dev.cordon.cli.command;

import picocli.CommandLine.Command;

@Command(
    name = "evidence",
    description = "Export a run's evidence.",
    subcommands = {
      EvidenceExport.class,
EvidenceInstalls.class, EvidenceSbom.class, EvidenceTraffic.class, EvidenceTranscript.class
    })
final class EvidenceCommands {}
