package dev.cordon.executor.egress;

import dev.cordon.executor.gate.Verdicts;
import dev.cordon.executor.packages.InstallWatch;
import dev.cordon.executor.packages.LockfileWatch;
import dev.cordon.executor.proxy.Destination;
import dev.cordon.executor.proxy.Dialer;
import dev.cordon.executor.proxy.NodeProxy;
import dev.cordon.executor.proxy.Reach;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.executor.secrets.Provider;
import dev.cordon.executor.secrets.Vault;
import dev.cordon.executor.wire.Trust;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.network.Target;
import dev.cordon.platform.network.Wildcard;
import dev.cordon.platform.node.NodeDisk;
import dev.cordon.platform.secret.HeldSecrets;
import dev.cordon.platform.secret.Masker;
import dev.cordon.platform.secret.SecretStore;
import dev.cordon.schemas.avro.EgressTerms;
import dev.cordon.schemas.avro.McpEndpoint;
import dev.cordon.schemas.avro.RunOutput;
import dev.cordon.schemas.avro.TrafficChunk;
import dev.cordon.schemas.avro.TrafficRecorded;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import dev.cordon.schemas.run.SandboxPath;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The egress of each sandbox that this process has made. */
public final class Egresses {
  /** Each one slows the masking of all output. */
  public static final int MOST_SECRETS = 256;

  private static final Logger LOG = LoggerFactory.getLogger(Egresses.class);

  /** Reports a chunk, and returns the record that {@code cordon.output} will hold. */
  @FunctionalInterface
  public interface Topic {
    RunOutput send(Run run, TrafficChunk chunk) throws InterruptedException;
  }

  /** The node's way out, as its settings are now. */
  private record Outside(NodeConfig config, NodeProxy proxy, Trust trust) {
    Dialer dialer() {
      return new Dialer(Dialer.Network.REAL, proxy, trust);
    }
  }

  private final Path home;
  private final NodeDisk disk;
  private final Verdicts verdicts;
  private final Topic topic;
  private final Proposer log;
  private final InstantSource clock;
  private final Map<RunId, Egress> byRun = new ConcurrentHashMap<>();
  private final Map<List<X509Certificate>, Trust> lastTrust = new HashMap<>();

  public Egresses(
      Path home, NodeDisk disk, Verdicts verdicts, Topic topic, Proposer log, InstantSource clock) {
    this.home = home;
    this.disk = disk;
    this.verdicts = verdicts;
    this.topic = topic;
    this.log = log;
    this.clock = clock;
  }

  /**
   * Readies a new sandbox before any command runs in it, and returns what is not as the policy
   * asks.
   */
  public List<String> open(Run run, int number, Sandbox sandbox)
      throws IOException, InterruptedException {
    Outside outside = outside(run.terms().getEgress().getReachable());
    NodeConfig config = outside.config();
    List<String> warnings = new ArrayList<>();
    Map<String, String> values =
        vault(run.id(), config.providers())
            .take(secretsOf(run.terms().getEgress(), config), warnings::add);
    Masker secrets = new HeldSecrets(disk, run.id()).masker();
    Masker masker = secrets.withTokenShapes();
    Traffic traffic = new Traffic(number, chunk -> topic.send(run, chunk));
    Optional<LockfileWatch> lockfiles =
        run.terms().getEgress().getReachable()
            ? Optional.of(LockfileWatch.of(disk.project(run.id()), masker))
            : Optional.empty();
    Egress egress =
        new Egress(
            run,
            values,
            secrets,
            traffic,
            outside.dialer(),
            new InstallWatch(
                path -> sandbox.read(SandboxPath.of(path)), lockfiles, masker, traffic::add));
    byRun.put(run.id(), egress);
    new Assembly(run, egress, lockfiles, config, outside.trust(), disk, clock)
        .install(sandbox, verdicts, warnings::add);
    return warnings;
  }

  /** The way to a model's API for the run's next sandbox; none if the node lacks its key. */
  public Optional<DirectRoute> model(Run run, URI url, String secret)
      throws IOException, InterruptedException {
    Target target = Target.of(url);
    boolean secure = "https".equals(url.getScheme());
    Destination to = new Destination(target, secure, target, secure ? Reach.PRIVATE : Reach.ANY);
    return route(run, to, "agent.model", "model", Optional.of(secret));
  }

  /** Likewise to an MCP server; none if its secret is missing or denied. */
  public Optional<DirectRoute> tools(Run run, String name, McpEndpoint endpoint)
      throws IOException, InterruptedException {
    if (endpoint
        .getSecret()
        .filter(secret -> isDenied(run.terms().getEgress(), secret))
        .isPresent()) {
      return Optional.empty();
    }
    URI url = URI.create(endpoint.getUrl());
    Destination to =
        Destination.of(
            Target.of(url),
            "https".equals(url.getScheme()),
            endpoint.getConnectTo(),
            endpoint.getPrivateAddresses());
    return route(run, to, "mcp_servers." + name, "api", endpoint.getSecret());
  }

  private Optional<DirectRoute> route(
      Run run, Destination to, String rule, String purpose, Optional<String> secret)
      throws IOException, InterruptedException {
    Outside outside = outside(true);
    Map<String, String> login =
        vault(run.id(), outside.config().providers()).take(secret.stream().toList(), LOG::info);
    return secret.isPresent() && login.isEmpty()
        ? Optional.empty()
        : Optional.of(new DirectRoute(to, rule, purpose, login, outside::dialer, clock));
  }

  /** A run that reaches nothing has no use for the node's proxy, and is not failed for it. */
  private Outside outside(boolean reached) {
    try {
      NodeConfig config = NodeConfig.read(home, System.getenv());
      return new Outside(
          config, NodeProxy.of(reached ? config.environment() : Map.of()), trust(config.trusted()));
    } catch (InputError | IllegalArgumentException | IOException e) {
      throw BadConfig.failure(e);
    }
  }

  /**
   * Takes keys that the driver is about to give a live sandbox for secrets of its run. Says whether
   * there was room for all.
   */
  public boolean hold(RunId run, Collection<String> keys) throws IOException {
    Egress egress = of(run);
    HeldSecrets held = new HeldSecrets(disk, run);
    synchronized (egress) {
      List<String> unknown = new ArrayList<>();
      for (String key : Set.copyOf(keys)) {
        if (!held.holds(key)) {
          unknown.add(key);
        }
      }
      if (!unknown.isEmpty() && held.count() + unknown.size() > MOST_SECRETS) {
        return false;
      }
      for (String key : unknown) {
        egress.learn(HeldSecrets.GIVEN, key);
        held.hold(HeldSecrets.GIVEN, key);
      }
      return true;
    }
  }

  /** That of a run's live sandbox. */
  public Egress of(RunId run) {
    return Objects.requireNonNull(byRun.get(run), "the run has no sandbox here");
  }

  /**
   * Once the sandbox is gone, whichever process made it: sums up its traffic, and revokes its
   * tokens.
   */
  public void close(Run run) throws IOException, InterruptedException {
    Egress egress = byRun.get(run.id());
    if (egress != null) {
      Optional<TrafficRecorded> summary = egress.close();
      if (summary.isPresent()) {
        log.propose(run, summary.get());
      }
      byRun.remove(run.id());
    }
    revoke(run.id());
  }

  /** The same for a run that the node has lost, of which it reports nothing. */
  public void abandon(RunId run) throws IOException, InterruptedException {
    Egress egress = byRun.remove(run);
    if (egress != null) {
      egress.close();
    }
    revoke(run);
  }

  private void revoke(RunId run) throws IOException, InterruptedException {
    if (!new HeldSecrets(disk, run).minted().names().isEmpty()) {
      try {
        vault(run, NodeConfig.read(home, Map.of()).providers()).revoke();
      } catch (InputError e) {
        LOG.error("The tokens of run {} were not revoked: {}", run, e.getMessage());
      }
    }
  }

  private static Set<String> secretsOf(EgressTerms terms, NodeConfig config) {
    Set<String> names = new TreeSet<>(terms.getExposed());
    names.addAll(terms.getForCommands());
    terms.getBrokered().forEach(secret -> names.add(secret.getName()));
    if (terms.getReachable()) {
      Stream.concat(terms.getRegistries().stream(), config.registries().stream())
          .forEach(registry -> registry.getSecret().ifPresent(names::add));
    }
    names.removeIf(name -> isDenied(terms, name));
    return names;
  }

  private static boolean isDenied(EgressTerms terms, String secret) {
    return terms.getDenied().stream().anyMatch(pattern -> Wildcard.name(pattern, secret));
  }

  private Vault vault(RunId run, Map<String, Provider> providers) {
    return new Vault(SecretStore.ofNode(home), providers, new HeldSecrets(disk, run), run);
  }

  private synchronized Trust trust(List<X509Certificate> certificates) throws IOException {
    Trust trust = lastTrust.get(certificates);
    if (trust == null) {
      trust = new Trust(certificates);
      lastTrust.clear();
      lastTrust.put(certificates, trust);
    }
    return trust;
  }
}
