package dev.cordon.executor.cli;

import dev.cordon.platform.agent.Profile;
import java.util.Map;

/**
 * What a CLI's settings are made from.
 *
 * @param instructions what the model is told of Cordon, beside its task
 * @param mcpServers URLs on the sandbox's loopback, by name
 */
public record Setting(
    Profile profile, boolean providerTools, String instructions, Map<String, String> mcpServers) {
  /** The sandbox's port for the relay. The guest has the same number. */
  public static final int RELAY_PORT = 3129;

  /** The sandbox's port that leads to the model. */
  public static final int MODEL_PORT = 3130;

  /** The model's API as the CLI reaches it. */
  String modelUrl() {
    return "http://127.0.0.1:" + MODEL_PORT + profile.endpoint().orElseThrow().url().getRawPath();
  }
}
