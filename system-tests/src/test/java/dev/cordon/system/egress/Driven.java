package dev.cordon.system.egress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Checkout;
import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Wait;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A run that a test drives, command by command. */
record Driven(Api api, String id) implements AutoCloseable {
  /** A run on a repository, or on none, whose policy has these sections and their values. */
  static Driven start(Server server, Optional<Repo> repo, Object... sections) {
    Map<String, Object> task = Tasks.of("agent", "external", "policy", Tasks.policy(sections));
    repo.ifPresent(given -> task.put("repo", given.toString()));
    Driven run = new Driven(server.api(), server.api().submit(task));
    run.api.await(run.id, "running");
    return run;
  }

  static Driven allowing(Server server, Object... rules) {
    return start(server, Optional.empty(), "network", Map.of("allow", List.of(rules)));
  }

  /** The output of a command that must succeed. */
  String ok(String command) {
    JsonNode result = run(command);
    assertThat(result.path("exit_code").asInt(-1)).as("%s", result).isZero();
    return result.get("stdout").asString().strip();
  }

  /** Both streams of a command that must fail. */
  String fails(String command) {
    JsonNode result = run(command);
    assertThat(result.path("exit_code").asInt(0)).as("%s", result).isNotZero();
    return result.get("stdout").asString() + result.get("stderr").asString();
  }

  /** Waits until there are at least so many records of a type. */
  List<JsonNode> records(String type, int least) {
    return Wait.until(
        least + " records of " + type,
        () ->
            api.get("/v1/evidence/" + id + "/traffic").expect(200).lines().stream()
                .filter(line -> line.get("type").asString().equals(type))
                .toList(),
        found -> found.size() >= least);
  }

  /** The command line, for this server. */
  static List<String> cli(Server server, String... arguments) {
    return Stream.of(
            List.of("env", "CORDON_HOME=" + server.home()),
            Checkout.java("-jar", Checkout.CLI_JAR.toString()),
            List.of(arguments))
        .flatMap(List::stream)
        .toList();
  }

  /** What {@code cordon evidence PART} prints. */
  String evidence(Server server, String part) {
    return Programs.run(Checkout.ROOT, cli(server, "evidence", part, id).toArray(String[]::new));
  }

  /** Each script that has run, as its package, version and name. */
  List<String> scripts(int least) {
    return records("script", least).stream()
        .map(
            ran ->
                "%s@%s %s"
                    .formatted(
                        ran.get("name").asString(),
                        ran.get("version").asString(""),
                        ran.get("script").asString()))
        .toList();
  }

  JsonNode event(String type) {
    return api.events(id).stream()
        .filter(event -> event.get("type").asString().equals(type))
        .findFirst()
        .orElseThrow()
        .get("body");
  }

  @Override
  public void close() {
    api.post("/v1/runs/" + id + "/cancel", "");
  }

  private JsonNode run(String command) {
    String name = UUID.randomUUID().toString();
    api.begin(id, name, command);
    return Wait.until(
        command + " has ended",
        () -> api.command(id, name),
        now -> !List.of("pending", "running").contains(now.get("state").asString()));
  }
}
