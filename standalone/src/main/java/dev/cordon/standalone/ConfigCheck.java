package dev.cordon.standalone;

import dev.cordon.executor.egress.NodeConfig;
import dev.cordon.gateway.schedule.Quotas;
import dev.cordon.platform.agent.Profiles;
import dev.cordon.platform.config.ConfigFile;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.door.Principals;
import dev.cordon.platform.git.remote.GitConfig;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.retention.Retention;
import dev.cordon.policy.binding.RepositoryRules;
import dev.cordon.review.forge.Forges;
import dev.cordon.review.notify.Target;
import dev.cordon.review.signin.Grants;
import dev.cordon.review.tracker.Trackers;
import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads a {@code config.yaml} as the services do, and prints its mistakes as a JSON list. */
public final class ConfigCheck {
  @FunctionalInterface
  private interface Section {
    void read() throws IOException;
  }

  private ConfigCheck() {}

  public static void main(String[] arguments) throws IOException {
    System.out.writeBytes(Json.bytes(mistakes(Standalone.homeFolder())));
    System.out.flush();
  }

  /** The first of each section. The secrets' files are not opened: they may be on other hosts. */
  public static Set<String> mistakes(Path home) throws IOException {
    ConfigFile config = new ConfigFile(home);
    Forges forges = new Forges(config, InstantSource.system());
    List<Section> sections =
        List.of(
            () -> Profiles.read(home),
            () -> NodeConfig.read(home, Map.of()),
            () -> GitConfig.check(config),
            forges::entries,
            new Trackers(config, forges, InstantSource.system())::checkEntries,
            () -> Target.all(config),
            () -> Principals.read(config),
            () -> Quotas.read(config.section("quotas")),
            () -> RepositoryRules.read(config.section(RepositoryRules.SECTION), false),
            () -> Retention.read(home),
            () -> Grants.read(config.section(Grants.SECTION)));
    Set<String> mistakes = new LinkedHashSet<>();
    for (Section section : sections) {
      try {
        section.read();
      } catch (InputError e) {
        mistakes.add(String.valueOf(e.getMessage()));
      }
    }
    return mistakes;
  }
}
