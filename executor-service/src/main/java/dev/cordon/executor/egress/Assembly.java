package dev.cordon.executor.egress;

import dev.cordon.executor.gate.Verdicts;
import dev.cordon.executor.packages.Downloads;
import dev.cordon.executor.packages.LockfileWatch;
import dev.cordon.executor.packages.Lockfiles;
import dev.cordon.executor.packages.NodeRegistries;
import dev.cordon.executor.packages.Registries;
import dev.cordon.executor.proxy.Gatekeeper;
import dev.cordon.executor.proxy.Proxy;
import dev.cordon.executor.proxy.Redirects;
import dev.cordon.executor.proxy.Stage;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.executor.secrets.Broker;
import dev.cordon.executor.wire.Authority;
import dev.cordon.executor.wire.Trust;
import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.network.Target;
import dev.cordon.platform.node.ClonedLockfiles;
import dev.cordon.platform.node.NodeDisk;
import dev.cordon.platform.secret.Masker;
import dev.cordon.schemas.avro.BrokeredSecret;
import dev.cordon.schemas.avro.EgressTerms;
import dev.cordon.schemas.avro.Forward;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Puts one sandbox's proxy together, and makes it listen. */
record Assembly(
    Run run,
    Egress egress,
    Optional<LockfileWatch> lockfiles,
    NodeConfig config,
    Trust trust,
    NodeDisk disk,
    InstantSource clock) {
  /** Beyond the run's own time, for the time that it waits for people. */
  private static final Duration AUTHORITY_MARGIN = Duration.ofDays(2);

  private record Known(Registries registries, Masker inLowerCase) implements Proxy.Places {
    @Override
    public List<String> registriesAt(Target target) {
      return registries.at(target);
    }

    @Override
    public List<String> registriesAt(Target target, String path) {
      return registries.at(target, path);
    }

    @Override
    public boolean holdsSecret(String host) {
      return !inLowerCase.mask(host).equals(host);
    }
  }

  void install(Sandbox sandbox, Verdicts verdicts, Consumer<String> warnings) throws IOException {
    EgressTerms terms = run.terms().getEgress();
    Gatekeeper gatekeeper = Rulings.gatekeeper(run, verdicts, egress::endOf, egress::pause);
    Broker broker = new Broker(egress.values(), egress.secrets(), egress.traffic()::add);
    Registries registries =
        new Registries(
            terms.getRegistries(),
            NodeRegistries.read(config.registries(), config.environment(), Path.of("/etc")),
            (secret, host) -> broker.issue(secret, List.of(host)));
    egress.set(ClientSettings.proxyVariables());
    terms.getBrokered().stream()
        .collect(
            Collectors.groupingBy(
                BrokeredSecret::getName,
                Collectors.mapping(BrokeredSecret::getHost, Collectors.toList())))
        .forEach(
            (name, hosts) ->
                broker
                    .issue(name, hosts)
                    .ifPresent(placeholder -> egress.set(Map.of(name, placeholder))));
    Optional<Authority> authority = Optional.empty();
    Map<String, String> lowered = new HashMap<>();
    egress.values().forEach((name, value) -> lowered.put(value.toLowerCase(Locale.ROOT), name));
    Known places = new Known(registries, Masker.of(lowered));
    List<Stage> stages = List.of();
    if (terms.getReachable()) {
      authority =
          Optional.of(
              new Authority(
                  clock.instant(),
                  AUTHORITY_MARGIN.plusMillis(run.terms().getLimits().getRunTimeoutMs())));
      egress.set(
          ClientSettings.install(
              sandbox, authority.get(), trust, config.added(), registries, warnings));
      Path own = Disk.privateFolder(disk.egress(run.id()));
      Lockfiles locked =
          Lockfiles.of(
              lockfiles.orElseThrow(),
              disk.lockfileNote(run.id()),
              new ClonedLockfiles(disk, run.id()).folder());
      Redirects redirects = new Redirects(proxy(gatekeeper, authority, places, List.of(broker)));
      stages =
          List.of(
              new Downloads(
                  registries,
                  locked,
                  gatekeeper,
                  redirects,
                  own,
                  clock,
                  egress.installs()::fetched),
              broker);
    }
    Proxy proxy = proxy(gatekeeper, authority, places, stages);
    sandbox.listen(ClientSettings.PORT, connection -> egress.serve(connection, proxy::serve));
    for (Forward forward : terms.getForwards()) {
      Target target = new Target(forward.getHost(), forward.getPort());
      sandbox.listen(
          forward.getListen(),
          connection ->
              egress.serve(
                  connection, (client, command) -> proxy.forward(client, command, target)));
    }
    if (terms.getBroad()) {
      warnings.accept("This run has broad network access.");
    }
  }

  private Proxy proxy(
      Gatekeeper gatekeeper, Optional<Authority> authority, Known places, List<Stage> stages) {
    return new Proxy(
        gatekeeper, egress.dialer(), authority, places, stages, egress.masker(), egress, clock);
  }
}
