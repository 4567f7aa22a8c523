package dev.cordon.policy.duty;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.bus.Unreadable;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Spelling;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.policy.binding.Bindings;
import dev.cordon.policy.command.Engine;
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
import dev.cordon.schemas.avro.WorkspaceTerms;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Pins a policy to each run, and from then on gives that policy and no other. */
final class Pins {
  private static final int MOST_CACHED = 256;

  private final PolicyStore store;
  private final Admissions admissions;
  private final Blobs blobs;
  private final Map<String, Policy> byDigest = new ConcurrentHashMap<>();

  Pins(PolicyStore store, Admissions admissions, Blobs blobs) {
    this.admissions = admissions;
    this.store = store;
    this.blobs = blobs;
  }

  RunAdmitted admit(Run run) throws IOException, InterruptedException {
    Optional<Validated> validated = run.accepted().getValidates();
    if (validated.isPresent()) {
      RunAdmitted same = pinAgain(null, validated.get().getPolicy(), run);
      return fitted(same, run, admissions.submodulesOf(validated.get())).build();
    }
    Optional<Bindings.Choice> choice = admissions.choose(run);
    return fitted(
            pinWanted(run, choice), run, choice.map(Bindings.Choice::submodules).orElse(Map.of()))
        .setBindings(choice.map(Bindings.Choice::grounds).orElse(List.of()))
        .build();
  }

  private static RunAdmitted.Builder fitted(
      RunAdmitted admitted, Run run, Map<String, Boolean> submodules) {
    RunTerms terms = admitted.getTerms();
    SandboxTerms sandbox = Enclosure.withImageOf(run.task(), terms.getSandbox());
    WorkspaceTerms workspace =
        WorkspaceTerms.newBuilder(terms.getWorkspace()).setSubmodules(submodules).build();
    return RunAdmitted.newBuilder(admitted)
        .setTerms(RunTerms.newBuilder(terms).setSandbox(sandbox).setWorkspace(workspace).build());
  }

  private RunAdmitted pinWanted(Run run, Optional<Bindings.Choice> choice)
      throws IOException, InterruptedException {
    Object wanted =
        choice.isPresent() ? choice.get().policy() : run.task().getPolicy().orElseThrow();
    Optional<BlobRef> inherited = run.accepted().getParent().map(Parent::getPolicy);
    if (wanted instanceof InlinePolicy inline) {
      return inherited.isPresent()
          ? pinAgain(null, inherited.get(), run)
          : pin(null, read("policy", inline.getText()), inline.getText(), run.submitter());
    }
    String name = wanted.toString();
    return inherited.isPresent()
        ? pinForFork(name, choice.filter(Bindings.Choice::bound).isPresent(), inherited.get(), run)
        : pinStored(name);
  }

  /** A fork's files were laid out for its parent's policy, so it has that one or none. */
  private RunAdmitted pinForFork(String name, boolean bound, BlobRef inherited, Run run)
      throws IOException, InterruptedException {
    if (!bound || find(name).getDigest().equals(inherited.getDigest())) {
      return pinAgain(name, inherited, run);
    }
    if (run.accepted().getByAdmin()) {
      return pinAgain(null, inherited, run);
    }
    throw new RunFailure(
        "policy_refused",
        "a fork keeps its parent's policy, which is not what the bound policy %s is now; start a new run"
            .formatted(InputError.quote(name)));
  }

  private RunAdmitted pinAgain(@Nullable String name, BlobRef policy, Run run) throws IOException {
    String text = new String(blobs.read(policy), UTF_8);
    return pin(name, read("policy", text), text, run.submitter());
  }

  private RunAdmitted pinStored(String name) throws IOException, InterruptedException {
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
                          + Spelling.advice(name, store.names())
                          + " (an admin stores one with `cordon policy put`)"));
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
