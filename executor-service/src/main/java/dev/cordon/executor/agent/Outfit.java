package dev.cordon.executor.agent;

import dev.cordon.executor.cli.ClaudeCode;
import dev.cordon.executor.cli.Cli;
import dev.cordon.executor.cli.Codex;
import dev.cordon.executor.cli.OtherCli;
import dev.cordon.executor.cli.Setting;
import dev.cordon.executor.egress.BadConfig;
import dev.cordon.executor.egress.DirectRoute;
import dev.cordon.executor.egress.Egresses;
import dev.cordon.platform.agent.Installation;
import dev.cordon.platform.agent.KnownCli;
import dev.cordon.platform.agent.Profile;
import dev.cordon.platform.agent.Profiles;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.schemas.avro.EgressTerms;
import dev.cordon.schemas.avro.McpEndpoint;
import dev.cordon.schemas.avro.McpServer;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** A run's agent, as this node can run it in one sandbox. */
record Outfit(
    Profile profile, Cli cli, Optional<DirectRoute> model, Map<String, DirectRoute> tools) {

  /** Throws a {@link RunFailure} that lists all there is to type, if something is missing. */
  static Outfit of(Run run, Path home, Egresses egresses) throws IOException, InterruptedException {
    Profile profile = profileOf(run.task().getAgent().orElseThrow(), home);
    Setting setting =
        new Setting(
            profile,
            run.terms().getProviderTools(),
            Prompts.instructions(profile.cli().isPresent()),
            Toolbox.urls(run.terms().getMcpServers()));
    Optional<Cli> cli = cliOf(setting, home);
    Optional<DirectRoute> model = Optional.empty();
    String noKey = "";
    if (profile.endpoint().isPresent()) {
      String secret = profile.endpoint().get().secret();
      EgressTerms egress = run.terms().getEgress();
      if (egress.getExposed().contains(secret) || egress.getForCommands().contains(secret)) {
        throw new RunFailure(
            "model_key_exposed",
            secret
                + " is the agent's key, which never enters the sandbox; take it out of the policy's secrets.expose");
      }
      model = egresses.model(run, profile.endpoint().get().url(), secret);
      noKey =
          model.isPresent()
              ? ""
              : "this node has no API key for %s. Type this, then paste the key: cordon secret set %s"
                  .formatted(profile.name(), secret);
    }
    if (cli.isEmpty()) {
      throw new RunFailure(
          "agent_missing", missing(profile) + (noKey.isEmpty() ? "" : "\nAlso, " + noKey));
    }
    if (!noKey.isEmpty()) {
      throw new RunFailure("model_key_missing", noKey);
    }
    return new Outfit(profile, cli.get(), model, toolsOf(run, egresses));
  }

  private static Map<String, DirectRoute> toolsOf(Run run, Egresses egresses)
      throws IOException, InterruptedException {
    Map<String, DirectRoute> routes = new HashMap<>();
    for (McpServer server : run.terms().getMcpServers()) {
      if (server.getPlace() instanceof McpEndpoint endpoint) {
        routes.put(
            server.getName(),
            egresses
                .tools(run, server.getName(), endpoint)
                .orElseThrow(
                    () ->
                        new RunFailure(
                            "mcp_secret_missing",
                            "the MCP server '%1$s' needs the secret %2$s, which this node lacks or the policy denies. To store it, type: cordon secret set %2$s"
                                .formatted(server.getName(), endpoint.getSecret().orElseThrow()))));
      }
    }
    return routes;
  }

  static Profile profileOf(String name, Path home) {
    Map<String, Profile> profiles;
    try {
      profiles = Profiles.read(home);
    } catch (InputError | IOException e) {
      throw BadConfig.failure(e);
    }
    return Optional.ofNullable(profiles.get(name))
        .orElseThrow(
            () ->
                new RunFailure(
                    "unknown_agent",
                    "this node has no agent '%s'; use %s or external, or add it under 'agents' in config.yaml"
                        .formatted(name, String.join(", ", profiles.keySet()))));
  }

  private static Optional<Cli> cliOf(Setting setting, Path home) throws IOException {
    Profile profile = setting.profile();
    if (profile.cli().isEmpty()) {
      return Optional.<Cli>of(new OtherCli(setting))
          .filter(cli -> cli.fittings().mounts().values().stream().allMatch(Files::exists));
    }
    KnownCli known = profile.cli().get();
    return installed(known, profile, home)
        .map(
            found ->
                known == KnownCli.claude
                    ? new ClaudeCode(setting, found)
                    : new Codex(setting, found));
  }

  static Optional<Installation> installed(KnownCli cli, Profile profile, Path home)
      throws IOException {
    return Installation.find(
        cli, profile.program(), home, System.getenv().getOrDefault("PATH", ""));
  }

  /** What to tell a person when the profile's program is not found. */
  static String missing(Profile profile) {
    if (profile.program().isEmpty()) {
      return "%1$s is not installed on this node. Type: cordon agent install %1$s"
          .formatted(profile.cli().orElseThrow());
    }
    return profile
            .cli()
            .map(
                cli ->
                    "%s is not %s's program or its npm launcher"
                        .formatted(profile.program().get(), cli))
            .orElse(profile.program().get() + " or one of its mounts is not on this node")
        + "; mend the agent '"
        + profile.name()
        + "' in config.yaml";
  }
}
