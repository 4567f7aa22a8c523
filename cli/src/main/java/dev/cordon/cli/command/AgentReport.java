package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import dev.cordon.platform.agent.Installation;
import dev.cordon.platform.agent.KnownCli;
import dev.cordon.platform.agent.Profile;
import dev.cordon.platform.agent.Profiles;
import dev.cordon.platform.config.ConfigFile;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.secret.SecretStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What {@code doctor} says of each agent profile. It reads files, and runs no agent. */
final class AgentReport {
  private AgentReport() {}

  static List<Json> show(Session session) throws IOException {
    Path home = session.home().folder();
    Screen screen = session.screen();
    List<Json> reports = new ArrayList<>();
    for (Profile profile : Profiles.read(home).values()) {
      Json report =
          Json.object()
              .with("name", profile.name())
              .with("cli", profile.cli().map(KnownCli::name).orElse("other"));
      screen.add(Style.STRONG, "agent " + profile.name() + " ");
      if (profile.cli().isPresent()) {
        report = installation(session, profile, profile.cli().get(), report);
      } else {
        screen
            .add(
                "runs "
                    + profile.program().orElseThrow()
                    + ", whose shell calls meet only the exec gate")
            .end();
      }
      if (profile.endpoint().isPresent()) {
        String secret = profile.endpoint().get().secret();
        Value providers = new ConfigFile(home).section("secrets").entries().get("providers");
        boolean hasKey =
            SecretStore.ofNode(home).names().contains(secret)
                || (providers != null
                    && providers.isMapping()
                    && providers.entries().containsKey(secret));
        screen.row("  model", "at " + profile.endpoint().get().url());
        if (!hasKey) {
          session.hints().show(screen, "  fix", "secret set " + secret, "store its API key");
        }
        report = report.with("secret", secret).with("has_key", hasKey);
      }
      reports.add(report);
    }
    return reports;
  }

  private static Json installation(Session session, Profile profile, KnownCli cli, Json report)
      throws IOException {
    Screen screen = session.screen();
    Optional<Installation> found =
        Installation.find(
            cli,
            profile.program(),
            session.home().folder(),
            session.environment().getOrDefault("PATH", ""));
    Optional<String> version = found.flatMap(Installation::version);
    boolean tested = found.filter(it -> it.isTested(cli)).isPresent();
    if (found.isEmpty()) {
      screen.add(Style.NOTICE, "is not installed").end();
    } else if (tested) {
      screen.add(Style.GOOD, "is " + cli.testedVersion() + ", the tested version").end();
    } else {
      screen
          .add(
              Style.NOTICE,
              "is %s, which is untested; Cordon is tested with %s"
                  .formatted(version.orElse("of an unknown version"), cli.testedVersion()))
          .end();
    }
    if (!tested) {
      session
          .hints()
          .show(
              screen,
              "  fix",
              "agent install " + cli,
              profile.program().isPresent()
                  ? "and take 'program' out of its profile"
                  : "fetch the tested version");
    }
    return report
        .with("program", found.map(it -> it.program().toString()).orElse(null))
        .with("version", version.orElse(null))
        .with("tested_version", cli.testedVersion())
        .with("tested", tested);
  }
}
