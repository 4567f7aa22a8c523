package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.terminal.Style;
import dev.cordon.evidence.attest.PublicKey;
import dev.cordon.evidence.verify.Damage;
import dev.cordon.evidence.verify.VerifiedIndex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "verify-index", description = "Check an exported index. Needs no server.")
final class EvidenceVerifyIndex implements Action {
  @Parameters(
      index = "0",
      paramLabel = "FILE",
      description = "The index, from 'cordon evidence index'.")
  String file = "";

  @Mixin TrustedKeys keys = new TrustedKeys();

  @Option(
      names = "--since",
      paramLabel = "FILE",
      description = "An earlier export, all of which this one must hold.")
  @Nullable String since;

  @Option(
      names = "--bundles",
      paramLabel = "FOLDER",
      description = "Must hold the bundle of every run whose removal is not recorded.")
  @Nullable Path bundles;

  @Override
  public int run(Session session) throws IOException {
    if (bundles != null && !Files.isDirectory(bundles)) {
      throw Problem.badInput("bad_file", bundles + " is not a folder");
    }
    VerifiedIndex index = read(file);
    try {
      if (since != null) {
        index.requireExtends(read(since));
      }
      if (bundles != null) {
        index.requireBundlesIn(bundles);
      }
    } catch (Damage damage) {
      throw failure(file, damage);
    }
    List<String> closed = index.closedRuns();
    long removed = closed.stream().filter(run -> index.standing(run).isRemoved()).count();
    session
        .screen()
        .row(
            "verified",
            Style.GOOD,
            "the index up to entry " + index.entries() + ", exported at " + index.exportedAt())
        .row("runs", closed.size() + " closed, " + removed + " of them removed by retention");
    session.answer(
        Json.object()
            .with("ok", true)
            .with("entries", index.entries())
            .with("exported_at", index.exportedAt())
            .with("closed", closed.size())
            .with("removed", removed));
    return 0;
  }

  private VerifiedIndex read(String name) throws IOException {
    List<PublicKey> trusted = keys.read();
    try {
      return VerifiedIndex.of(UserFiles.open(name), trusted);
    } catch (Damage damage) {
      throw failure(name, damage);
    }
  }

  private static Problem failure(String name, Damage damage) {
    return Problem.failed(damage.kind().name(), name + " does not verify: " + damage.getMessage());
  }
}
