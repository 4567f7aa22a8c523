package dev.cordon.evidence.verify;

import dev.cordon.evidence.archive.BadBundle;
import dev.cordon.evidence.archive.Bundle;
import dev.cordon.evidence.archive.BundleFiles;
import dev.cordon.evidence.archive.Lines;
import dev.cordon.evidence.archive.Unpacked;
import dev.cordon.evidence.attest.Envelope;
import dev.cordon.evidence.attest.PublicKey;
import dev.cordon.evidence.attest.RunStatement;
import dev.cordon.platform.blob.FolderBlobs;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.git.ChangePack;
import dev.cordon.platform.git.Repositories;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.ChangeCaptured;
import dev.cordon.schemas.avro.ChangeRecorded;
import dev.cordon.schemas.run.Approval;
import dev.cordon.schemas.run.Round;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A bundle in which nothing is wrong. It holds a scratch folder until it is closed. */
public final class Verified implements AutoCloseable {
  private static final int MAX_ATTESTATION_BYTES = 64 << 20;

  private final RunStatement statement;
  private final PublicKey key;
  private final Digest attestation;
  private final Run run;
  private final Path scratch;

  private Verified(
      RunStatement statement, PublicKey key, Digest attestation, Run run, Path scratch) {
    this.statement = statement;
    this.key = key;
    this.attestation = attestation;
    this.run = run;
    this.scratch = scratch;
  }

  /**
   * Checks a {@code .tar.gz}: the signature, the events, the output, every file, what the statement
   * says of the run, and the patches.
   *
   * @param temporary where the scratch folder is made
   * @throws Damage the first thing that is wrong
   */
  public static Verified of(InputStream archive, List<PublicKey> keys, Path temporary)
      throws IOException {
    Path scratch = Files.createTempDirectory(temporary, "cordon-verify");
    boolean verified = false;
    try (Unpacked files = Unpacked.of(archive, scratch)) {
      Verified result = check(files, new Signatures(keys), scratch);
      verified = true;
      return result;
    } catch (BadBundle e) {
      throw new Damage(Damage.Kind.unreadable, String.valueOf(e.getMessage()));
    } finally {
      if (!verified) {
        Repositories.delete(scratch);
      }
    }
  }

  public RunStatement statement() {
    return statement;
  }

  /** The key that signed it. */
  public PublicKey key() {
    return key;
  }

  /** The digest of the attestation, as the index names it. */
  public Digest attestation() {
    return attestation;
  }

  /** The approval of the change, if the run ended with one that was approved to leave. */
  public Optional<RunStatement.Answered> approval() {
    return RunStatement.approvalsOf(run).stream()
        .filter(each -> run.round().deliveryStarted() && each.id().equals(Approval.idOfChange(run)))
        .findFirst();
  }

  /**
   * Says what a commit is to the approved change.
   *
   * @param base the branch that the commit is to be merged into
   * @throws InputError if the repository, or a commit that is needed, is not there
   */
  public CommitCheck.Result compare(Path repo, String commit, Optional<String> base)
      throws IOException {
    try (CommitCheck check = new CommitCheck(repo, commit, base)) {
      if (approval().isEmpty()) {
        return check.notApproved(run.state());
      }
      ChangeCaptured capture = run.round().capture().orElseThrow();
      try (ChangePack pack =
          ChangePack.open(
              new FolderBlobs(scratch),
              capture.getPack(),
              run.baseCommit(),
              capture.getTree(),
              scratch)) {
        return check.against(pack, capture.getTree());
      }
    }
  }

  @Override
  public void close() throws IOException {
    Repositories.delete(scratch);
  }

  private static Verified check(BundleFiles files, Signatures signatures, Path scratch)
      throws IOException {
    byte[] attestation;
    try (InputStream in = new Contents(files, Map.of()).open(Bundle.ATTESTATION)) {
      attestation = in.readNBytes(MAX_ATTESTATION_BYTES);
    }
    Envelope envelope = Lines.parse(attestation, Bundle.ATTESTATION, Envelope.class);
    PublicKey key = signatures.signerOf(envelope, "the attestation");
    RunStatement statement = RunStatement.in(envelope);
    RunStatement.Facts facts = statement.predicate();
    Contents contents = new Contents(files, facts.files());
    Bundle bundle = new Bundle(files);
    Run run = new EventCheck(contents, bundle, statement).check();
    Signatures.requireInUse(key, facts.closedAt(), "the attestation");
    new RecordCheck(contents, bundle, run, facts.gaps()).check();
    contents.requireAllAsSigned();
    checkClaims(statement, run);
    new ChangeCheck(contents, run, new FolderBlobs(scratch), scratch).check(facts.missing());
    return new Verified(statement, key, Digest.of(attestation), run, scratch);
  }

  /** What a reader takes from the statement must follow from the events. */
  private static void checkClaims(RunStatement statement, Run run) throws Damage {
    RunStatement.Facts facts = statement.predicate();
    claim("id", facts.run(), run.id().value());
    claim("end", facts.state(), run.state());
    claim("submitter", facts.submitter(), run.submitter());
    claim("task", facts.taskDigest(), run.accepted().getTaskDigest());
    claim("repository", facts.repo(), run.task().getRepo());
    claim("base commit", facts.baseCommit(), run.baseCommit());
    claim("policy", facts.policyDigest(), run.admission().map(it -> it.getPolicy().getDigest()));
    claim(
        "tree",
        statement.tree(),
        run.round().lastRecorded().flatMap(Round::change).map(ChangeRecorded::getTree));
    claim("checks", facts.checks(), RunStatement.checksOf(run));
    claim("approvals", verdicts(facts.approvals()), verdicts(RunStatement.approvalsOf(run)));
  }

  /** Not the whole records, which a later version may add to. */
  private static List<List<?>> verdicts(List<RunStatement.Answered> approvals) {
    return approvals.stream()
        .<List<?>>map(
            it -> Arrays.asList(it.id(), it.digest(), it.outcome(), it.by(), it.approvers()))
        .toList();
  }

  private static void claim(String what, Object stated, Object folded) throws Damage {
    if (!stated.equals(folded)) {
      throw new Damage(
          Damage.Kind.false_statement,
          "the attestation and the events differ on the run's " + what);
    }
  }
}
