package dev.cordon.system.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.secret.SecretStore;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.Tasks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives a server profiles that lead to a scripted model, and takes them away again. */
public final class AgentNode implements AutoCloseable {
  private final Server server;
  private final ScriptedModel model = new ScriptedModel();
  private final Map<String, Object> profiles = new HashMap<>();
  private final Path config;
  private final String before;

  /** With the profiles {@code claude} and {@code codex}. */
  public AgentNode(Server server) throws IOException {
    this.server = server;
    config = server.home().resolve("config.yaml");
    before = Files.exists(config) ? Files.readString(config) : "";
    SecretStore.ofNode(server.home()).put("MODEL_KEY", ScriptedModel.KEY);
    for (RealCli cli : RealCli.values()) {
      profile(cli.name(), cli, Map.of());
    }
  }

  public ScriptedModel model() {
    return model;
  }

  public void profile(String name, RealCli cli, Map<String, ?> more) throws IOException {
    Map<String, Object> profile =
        new HashMap<>(
            Map.of(
                "cli",
                cli.name(),
                "program",
                cli.launcher().toString(),
                "base_url",
                model.url(),
                "secret",
                "MODEL_KEY"));
    profile.putAll(more);
    profile(name, profile);
  }

  public void profile(String name, Map<String, ?> profile) throws IOException {
    profiles.put(name, profile);
    String others = before.isBlank() || before.strip().equals("{}") ? "" : before;
    Disk.write(
        config,
        (others + "\nagents: " + Json.MAPPER.writeValueAsString(profiles) + "\n").getBytes(UTF_8));
  }

  /** Submits a task, as {@link Tasks#of} makes it, whose agent follows the script. */
  public String submit(Object agent, ScriptedModel.Script script, Object... more) {
    Map<String, Object> task = Tasks.of(more);
    task.putAll(Map.of("agent", agent.toString(), "prompt", script.prompt()));
    return server.api().submit(task);
  }

  /** The agent's shell calls, each as its text, a colon and its state. */
  public List<String> calls(String run) {
    return server
        .api()
        .get("/v1/runs/" + run + "/commands")
        .expect(200)
        .json()
        .get("items")
        .valueStream()
        .filter(command -> command.get("id").asString().matches("agent\\.\\d+\\.\\d+"))
        .map(command -> command.get("command").asString() + ": " + command.get("state").asString())
        .toList();
  }

  @Override
  public void close() throws IOException {
    model.close();
    Files.writeString(config, before);
    SecretStore.ofNode(server.home()).remove("MODEL_KEY");
  }
}
