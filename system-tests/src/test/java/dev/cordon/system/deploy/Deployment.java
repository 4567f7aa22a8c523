package dev.cordon.system.deploy;

import dev.cordon.cli.deploy.Shape;
import dev.cordon.cli.deploy.Site;
import dev.cordon.platform.json.Json;
import dev.cordon.system.cluster.Tool;
import dev.cordon.system.harness.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A copy of {@code deploy/}, with a new site in it. */
record Deployment(Path folder) {
  static Deployment of(Path folder, Shape.Target target, String... nodes) throws IOException {
    Path source = Checkout.ROOT.resolve("deploy");
    try (Stream<Path> files = Files.walk(source)) {
      for (Path file : files.filter(it -> !it.startsWith(source.resolve("site"))).toList()) {
        Files.copy(file, folder.resolve(source.relativize(file)));
      }
    }
    Map<String, String> given = new HashMap<>();
    given.put("url", "https://cordon.test:8443");
    given.put("previews", "previews.test");
    if (target != Shape.Target.compose) {
      given.put("kafka", "kafka.test:9093");
      given.put("schema-registry", "https://registry.test");
      given.put("database", "jdbc:postgresql://database.test/cordon");
      given.put("blobs", "s3://team/cordon");
    }
    if (target == Shape.Target.kubernetes) {
      given.put("images", "images.test:5000/team:1.0");
    }
    Site.create(
        folder.resolve("site"), new Shape(target, given), List.of(nodes), "", Instant.now());
    return new Deployment(folder);
  }

  Path site() {
    return folder.resolve("site");
  }

  /** Replaces text that must be there. */
  void edit(String file, String was, String is) throws IOException {
    String text = Files.readString(folder.resolve(file));
    if (!text.contains(was)) {
      throw new AssertionError(file + " does not hold " + was);
    }
    Files.writeString(folder.resolve(file), text.replace(was, is));
  }

  /** {@code docker-compose config}, which speaks to no engine. */
  Outcome checkCompose(String... moreFiles) throws IOException {
    List<String> command =
        new ArrayList<>(List.of(Tool.named("docker-compose"), "-f", "compose.yaml"));
    for (String file : moreFiles) {
      command.addAll(List.of("-f", file));
    }
    command.addAll(List.of("config", "--format", "json"));
    return Outcome.of(folder, Map.of(), command);
  }

  /** Each service of Compose, with all that it extends. */
  JsonNode services(String... moreFiles) throws IOException {
    return Json.MAPPER.readTree(checkCompose(moreFiles).succeeded()).get("services");
  }
}
