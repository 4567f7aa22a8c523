package dev.cordon.system.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.json.Json;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Cli;
import dev.cordon.system.harness.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Someone who fetches evidence into a folder, and checks it there with no server. */
record Auditor(Api api, Cli online, Cli offline, Path folder) {
  static Auditor of(Server server, Path folder) throws IOException {
    Path home = folder.resolve("home");
    return new Auditor(
        server.api(),
        Cli.of(server, home),
        new Cli(Map.of("CORDON_HOME", home.toString())),
        folder);
  }

  Path export(String run) throws IOException {
    Path file = Files.createDirectories(folder.resolve("bundles")).resolve(run + ".tar.gz");
    online.ok("evidence", "export", run, "-o", file.toString());
    return file;
  }

  Path keys() throws IOException {
    return Files.writeString(folder.resolve("keys.pem"), online.ok("evidence", "keys"));
  }

  Path index(String name) {
    online.ok("evidence", "index", "-o", folder.resolve(name).toString());
    return folder.resolve(name);
  }

  JsonNode record(String run) {
    return api.get("/v1/evidence/" + run + "/record").expect(200).json();
  }

  List<String> kinds(String run) {
    return record(run)
        .get("entries")
        .valueStream()
        .map(entry -> entry.get("kind").asString())
        .toList();
  }

  /** The JSON of an offline {@code cordon evidence} command, which must exit as given. */
  JsonNode check(int exitCode, Object... arguments) {
    String[] words =
        Stream.concat(
                Stream.of("evidence"), Stream.concat(Stream.of(arguments), Stream.of("--json")))
            .map(Object::toString)
            .toArray(String[]::new);
    return Json.MAPPER.readTree(offline.run(words).exits(exitCode).out());
  }

  /** The message of a check that must fail with a cause. */
  String damage(String cause, Object... arguments) {
    JsonNode error = check(1, arguments).get("error");
    assertThat(error.get("cause").asString()).as("%s", error).isEqualTo(cause);
    return error.get("message").asString();
  }
}
