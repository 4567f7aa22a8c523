package dev.cordon.policy.duty;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.bus.Unreadable;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Spelling;
import dev.cordon.platform.run.Run;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.policy.command.Engine;
import dev.cordon.policy.file.BuiltIns;
import dev.cordon.policy.file.Enclosure;
import dev.cordon.policy.file.Policy;
import dev.cordon.policy.file.PolicyReader;
import dev.cordon.policy.store.PolicyStore;
import dev.cordon.schemas.avro.BlobRef;
import dev.cordon.schemas.avro.InlinePolicy;
import dev.cordon.schemas.avro.Parent;
import dev.cordon.schemas.avro.RunAdmitted;
import dev.cordon.schemas.avro.RunTerms;
import dev.cordon.schemas.avro.SandboxTerms;
import dev.cordon.schemas.avro.StoredPolicy;
import dev.cordon.schemas.avro.Validated;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Pins a policy to each run, and from then on gives that policy and no other. */
final class Pins {
  private static final int MOST_CACHED = 256;

  private final PolicyStore store;
  private final Blobs blobs;
  private final Map<String, Policy> byDigest = new ConcurrentHashMap<>();

  Pins(PolicyStore store, Blobs blobs) {
    this.store = store;
    this.blobs = blobs;
  }

  RunAdmitted admit(Run run) throws IOException, InterruptedException {
    RunAdmitted admitted = pinWanted(run);
    RunTerms terms = admitted.getTerms();
    SandboxTerms sandbox = Enclosure.withImageOf(run.task(), terms.getSandbox());
    return RunAdmitted.newBuilder(admitted)
        .setTerms(RunTerms.newBuilder(terms).setSandbox(sandbox).build())
        .build();
  }

  private RunAdmitted pinWanted(Run run) throws IOException, InterruptedException {
    Object wanted = run.task().getPolicy().orElse(BuiltIns.DEFAULT);
    Optional<Validated> validated = run.accepted().getValidates();
    if (validated.isPresent()) {
      String pinned = new String(blobs.read(validated.get().getPolicy()), UTF_8);
      return pin(null, read("policy", pinned), pinned, run.submitter());
    }
    Optional<Parent> parent = run.accepted().getParent();
    if (parent
        .isPresent()) { // A fork's files were laid out for this policy, whatever its name means by
      // now.
      String pinned = new String(blobs.read(parent.get().getPolicy()), UTF_8);
      return pin(
          wanted instanceof InlinePolicy ? null : wanted.toString(),
          read("policy", pinned),
          pinned,
          run.submitter());
    }
    if (wanted instanceof InlinePolicy inline) {
      return pin(null, read("policy", inline.getText()), inline.getText(), run.submitter());
    }
    String name = wanted.toString();
    StoredPolicy stored = find(name);
    Policy cached = byDigest.get(stored.getDigest());
    return pin(
        name,
        cached != null ? cached : read(name, stored.getExpanded()),
        stored.getSource(),
        stored.getBy());
  }

  Policy policyOf(Run run) throws IOException {
    BlobRef pinned = run.admission().orElseThrow().getPolicy();
    Policy policy = byDigest.get(pinned.getDigest());
    return policy != null
        ? policy
        : cache(pinned, read(pinned.getDigest(), new String(blobs.read(pinned), UTF_8)));
  }

  private StoredPolicy find(String name) throws IOException, InterruptedException {
    try {
      return store
          .find(name)
          .orElseThrow(
              () ->
                  new RunFailure(
                      "unknown_policy",
                      "there is no policy "
                          + InputError.quote(name)
                          + "; "
                          + Spelling.advice(name, store.names())));
    } catch (Unreadable e) {
      throw new RunFailure(
          "bad_policy", "the policy " + InputError.quote(name) + " is damaged; store it again", e);
    }
  }

  private RunAdmitted pin(@Nullable String name, Policy policy, String source, String by)
      throws IOException {
    BlobRef blob = blobs.put(policy.expanded().getBytes(UTF_8));
    store.pin(cache(blob, policy), source, by);
    return RunAdmitted.newBuilder()
        .setPolicyName(name)
        .setPolicy(blob)
        .setEngine(Engine.VERSION)
        .setTerms(policy.terms())
        .build();
  }

  private Policy cache(BlobRef blob, Policy policy) {
    if (byDigest.size() >= MOST_CACHED) {
      byDigest.clear();
    }
    byDigest.put(blob.getDigest(), policy);
    return policy;
  }

  private static Policy read(String name, String text) {
    try {
      return PolicyReader.read(name, text);
    } catch (InputError e) {
      throw new RunFailure("bad_policy", String.valueOf(e.getMessage()), e);
    }
  }
}
