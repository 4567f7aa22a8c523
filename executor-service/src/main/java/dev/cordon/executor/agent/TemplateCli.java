package dev.cordon.executor.agent;

import dev.cordon.executor.sandbox.Fittings;
import dev.cordon.platform.agent.Installation;
import dev.cordon.platform.agent.KnownCli;
import dev.cordon.platform.agent.Profile;
import dev.cordon.platform.task.Template;
import dev.cordon.platform.value.RunFailure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/**
 * A template's CLI. Commands start it, with their own key and settings, so it is a program like any
 * other. Its defaults only stop the traffic and the inner sandbox that cannot work here.
 */
final class TemplateCli {
  private static final Map<KnownCli, Map<String, String>> DEFAULTS =
      Map.of(
          KnownCli.codex,
          Map.of(
              "codex/config.toml",
              """
              sandbox_mode = "danger-full-access"
              check_for_update_on_startup = false
              analytics.enabled = false
              features.plugins = false
              """),
          KnownCli.claude,
          Map.of(
              "claude-code/managed-settings.json",
              """
              {"env": {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"}}
              """));

  private TemplateCli() {}

  /** Throws a {@link RunFailure} if the node lacks the CLI. */
  static Fittings fittings(Template template, Path home) throws IOException {
    KnownCli cli = KnownCli.valueOf(template.name());
    Profile profile = Outfit.profileOf(cli.name(), home);
    Installation found =
        Outfit.installed(cli, profile, home)
            .orElseThrow(() -> new RunFailure("agent_missing", Outfit.missing(profile)));
    // A folder with helpers has the program in its own bin.
    String place =
        found.root().equals(found.program())
            ? Template.CLI_FOLDER + "/bin/" + cli
            : Template.CLI_FOLDER;
    return new Fittings(
        DEFAULTS.getOrDefault(cli, Map.of()),
        Set.of(),
        Map.of(place, found.root()),
        Fittings.NONE.loginShell());
  }
}
