package dev.cordon.system.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import java.util.Map;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Both SDKs, as published, against the life cycle and the commands. The programs hold the checks.
 */
@ExtendWith(SharedServer.class)
class SandboxesIT {
  private final Server server;

  SandboxesIT(Server server) {
    this.server = server;
  }

  @ParameterizedTest
  @EnumSource
  void commandsAndTerminals(Sdk sdk) {
    Map<String, Object> policy =
        Tasks.policy("limits", Map.of("command_timeout", "5m", "output", "1m"));
    sdk.run(server, "commands.mjs", Map.of("API_KEY", keyFor(server, "commands-" + sdk, policy)));
  }

  @ParameterizedTest
  @EnumSource
  void theLifeCycle(Sdk sdk) {
    sdk.run(
        server,
        "life-cycle.mjs",
        Map.of(
            "API_KEY", keyFor(server, "life-" + sdk),
            "OTHER_KEY",
                keyFor(
                    server,
                    "other-" + sdk,
                    Tasks.policy("network", Map.of("allow", "docs.test")))));
  }

  @ParameterizedTest
  @EnumSource
  void theManualListsEveryMethodAndARefusedOneSaysSoByName(Sdk sdk) {
    sdk.run(server, "manual.mjs", Map.of());
  }

  /** The key of a new submitter, whose sandboxes are bound to a policy. */
  static String keyFor(Server server, String name, Map<String, Object> policy) {
    Api admin = server.api();
    assertThat(admin.send("PUT", "/v1/policies/" + name, policy).status()).isIn(200, 201);
    assertThat(
            admin.send("PUT", "/v1/bindings", Map.of("submitter", name, "policy", name)).status())
        .isIn(200, 201);
    return keyFor(server, name);
  }

  static String keyFor(Server server, String name) {
    return server
        .api()
        .post("/v1/tokens", Map.of("name", name, "roles", "submitter"))
        .expect(201)
        .json()
        .get("token")
        .asString();
  }
}
