package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.view.EvidenceView;
import dev.cordon.evidence.attest.PublicKey;
import dev.cordon.evidence.index.IndexEntry;
import dev.cordon.evidence.verify.CommitCheck;
import dev.cordon.evidence.verify.Damage;
import dev.cordon.evidence.verify.Verified;
import dev.cordon.evidence.verify.VerifiedIndex;
import dev.cordon.platform.document.InputError;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "verify",
    description = "Check a bundle, and say the first thing that is wrong. Needs no server.")
final class EvidenceVerify implements Action {
  @Parameters(index = "0", paramLabel = "FILE", description = "The bundle, a .tar.gz.")
  String file = "";

  @Mixin TrustedKeys keys = new TrustedKeys();

  @Option(
      names = "--index",
      paramLabel = "FILE",
      description = "An exported index, which must list the bundle.")
  @Nullable String index;

  @Option(
      names = "--commit",
      paramLabel = "COMMIT",
      description = "Say whether this commit is the approved change.")
  @Nullable String commit;

  @Option(
      names = "--repo",
      paramLabel = "FOLDER",
      description = "The repository that holds it; the current one by default.")
  @Nullable Path repo;

  @Option(
      names = "--base",
      paramLabel = "BRANCH",
      description =
          "The branch that it is to be merged into: all that the merge would bring must be the approved change.")
  @Nullable String base;

  @Option(
      names = "--exact",
      description = "Pass only the approved tree, and not the same patch on another base.")
  boolean exact;

  @Override
  public int run(Session session) throws IOException {
    if (commit == null && (repo != null || base != null || exact)) {
      throw Problem.badInput("usage", "--repo, --base and --exact need --commit");
    }
    List<PublicKey> trusted = keys.read();
    try (InputStream archive = UserFiles.open(file);
        Verified bundle =
            Verified.of(archive, trusted, Path.of(System.getProperty("java.io.tmpdir")))) {
      List<IndexEntry> entries = List.of();
      if (index != null) {
        VerifiedIndex listed = VerifiedIndex.of(UserFiles.open(index), trusted);
        listed.requireLists(bundle);
        entries = listed.standing(bundle.statement().predicate().run()).entries();
      }
      Optional<CommitCheck.Result> compared =
          commit == null ? Optional.empty() : Optional.of(compare(bundle, commit));
      boolean passes = compared.map(this::passes).orElse(true);
      Json report =
          report(bundle, entries)
              .with("commit", compared.map(EvidenceView::json).orElse(null))
              .with("ok", passes);
      EvidenceView.verified(session.screen(), report);
      session.answer(report);
      return passes ? 0 : 1;
    } catch (Damage damage) {
      throw Problem.failed(damage.kind().name(), file + " does not verify: " + damage.getMessage());
    }
  }

  private CommitCheck.Result compare(Verified bundle, String name) throws IOException {
    try {
      return bundle.compare(repo == null ? Path.of(".") : repo, name, Optional.ofNullable(base));
    } catch (InputError e) {
      throw Problem.badInput("bad_repo", "cannot use " + e.file() + ": " + e.problem());
    }
  }

  private boolean passes(CommitCheck.Result result) {
    return result.verdict() == CommitCheck.Verdict.approved_tree
        || (result.verdict() == CommitCheck.Verdict.same_patch && !exact);
  }

  private static Json report(Verified bundle, List<IndexEntry> entries) {
    Json report =
        Json.object()
            .with("key", bundle.key().id())
            .with("tree", bundle.statement().tree().orElse(null))
            .with("approval", bundle.approval().map(EvidenceView::json).orElse(null))
            .with("entries", entries.stream().map(EvidenceView::json).toList());
    Json facts = EvidenceView.json(bundle.statement().predicate());
    for (String name :
        List.of(
            "run",
            "state",
            "closed_at",
            "repo",
            "base_commit",
            "policy_digest",
            "checks",
            "tests",
            "events",
            "gaps",
            "missing")) {
      report = report.with(name, facts.get(name));
    }
    return report;
  }
}
