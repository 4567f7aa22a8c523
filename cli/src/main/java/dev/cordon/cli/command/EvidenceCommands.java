package dev.cordon.cli.command;

import picocli.CommandLine.Command;

@Command(
    name = "evidence",
    description = "Export, verify and keep evidence.",
    subcommands = {
      EvidenceExport.class,
      EvidenceVerify.class,
      EvidenceKeys.class,
      EvidenceKeygen.class,
      EvidenceLs.class,
      EvidenceIndex.class,
      EvidenceVerifyIndex.class,
      EvidenceHold.class,
      EvidenceHold.Release.class,
      EvidenceGc.class,
      EvidenceInstalls.class,
      EvidenceSbom.class,
      EvidenceTraffic.class,
      EvidenceTranscript.class
    })
final class EvidenceCommands {}
