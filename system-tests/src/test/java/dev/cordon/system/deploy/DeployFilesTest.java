package dev.cordon.system.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.cli.deploy.Shape;
import dev.cordon.cli.deploy.Site;
import dev.cordon.platform.json.Json;
import dev.cordon.system.cluster.Port;
import dev.cordon.system.cluster.Tool;
import dev.cordon.system.harness.Checkout;
import dev.cordon.system.harness.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;

/** Each file of {@code deploy/}, with a new site, before its own validator; then broken. */
class DeployFilesTest {
  @TempDir Path folder;

  @Test
  void composeKeepsSecretsAndNodesApart() throws IOException {
    Deployment deployment = Deployment.of(folder.resolve("deploy"), Shape.Target.compose);
    Site.open(deployment.site()).addNode("c", Instant.now());

    JsonNode services = deployment.services("site/node-c.yaml");

    assertThat(services.propertyNames()).hasSize(20);
    for (String name : services.propertyNames()) {
      JsonNode service = services.get(name);
      String own = name.replaceFirst("-(1|2|workspace|executor)$|^kafka-(?=setup)", "");
      List<Path> mounted = new ArrayList<>();
      for (JsonNode volume : service.get("volumes")) {
        if (volume.get("type").asString().equals("bind")) {
          assertThat(Path.of(volume.get("source").asString())).exists();
          assertThat(volume.path("read_only").asBoolean()).as(name).isTrue();
          mounted.add(Path.of(volume.get("source").asString()));
        }
      }
      mounted.removeIf(
          path ->
              !path.startsWith(deployment.site())
                  || (path.endsWith("shared") && !own.startsWith("node-")));
      assertThat(mounted)
          .as(name)
          .isNotEmpty()
          .allMatch(it -> it.startsWith(deployment.site().resolve(own)));
      assertThat(service.get("cap_drop").toString()).as(name).isEqualTo("[\"ALL\"]");
      assertThat(service.has("ports")).as(name).isEqualTo(name.equals("proxy"));
      assertThat(service.get("security_opt").toString().contains("unconfined"))
          .as(name)
          .isEqualTo(name.endsWith("-executor"));
      if (own.startsWith("node-")) {
        assertThat(neighbours(services, name))
            .containsExactlyInAnyOrder(
                own + "-workspace", own + "-executor", "kafka", "proxy", "gateway-1", "gateway-2");
      }
    }

    deployment.edit("compose.yaml", "networks: [database]", "networks: [missing]");
    assertThat(deployment.checkCompose().failed()).contains("undefined network missing");
  }

  @ParameterizedTest
  @EnumSource(Shape.Target.class)
  void nginxTakesTheProxysConfiguration(Shape.Target target) throws IOException {
    String[] nodes =
        switch (target) {
          case compose -> new String[0];
          case kubernetes -> new String[] {"a"};
          case systemd -> new String[] {"a=node.test"};
        };
    Deployment deployment = Deployment.of(folder.resolve("deploy"), target, nodes);
    Path file = deployment.site().resolve("proxy/nginx.conf");
    // Even a check makes its folders, binds its ports and looks up the names that have no
    // `resolve`.
    Files.writeString(
        file,
        Files.readString(file)
            .replace("/tmp/", folder + "/")
            .replace("/opt/cordon/", deployment.folder() + "/")
            .replace("listen 8443", "listen 127.0.0.1:" + Port.free())
            .replace("listen 8444", "listen 127.0.0.1:" + Port.free())
            .replace("listen 8445", "listen 127.0.0.1:" + Port.free())
            .replaceAll("server [a-z]+(:\\d+ max_fails)", "server 127.0.0.1$1"));
    String[] check = {
      Tool.named("nginx"), "-t", "-g", ProxyRoutesTest.USER, "-e", "stderr", "-c", file.toString()
    };

    assertThat(Outcome.of(folder, check).succeeded()).doesNotContain("[warn]");

    deployment.edit("proxy/routes.conf", "proxy_buffering off", "proxy_buffering of");
    assertThat(Outcome.of(folder, check).failed()).contains("proxy_buffering");
  }

  @Test
  void systemdTakesTheUnits() throws IOException {
    Deployment deployment =
        Deployment.of(folder.resolve("deploy"), Shape.Target.systemd, "a=node.test");
    List<String> check =
        new ArrayList<>(List.of(Tool.named("systemd-analyze"), "verify", "--man=no"));
    try (Stream<Path> units = Files.list(deployment.folder().resolve("systemd"))) {
      for (Path unit : units.filter(it -> it.toString().endsWith(".service")).toList()) {
        // It looks for each program where the unit says.
        String text =
            Files.readString(unit)
                .replace("/opt/cordon/", Checkout.ROOT + "/deploy/")
                .replace("/usr/sbin/nginx", Tool.named("nginx"));
        Files.writeString(unit, text);
        String instance = unit.endsWith("cordon@.service") ? "gateway" : "a";
        check.add(unit.toString().replace("@.", "@" + instance + "."));
        assertThat(
                Pattern.compile("/etc/cordon-site/([^:]+):")
                    .matcher(text.replace("%i", instance))
                    .results())
            .isNotEmpty()
            .allSatisfy(
                found -> assertThat(deployment.site().resolve(found.group(1))).isDirectory());
      }
    }

    // A key that it does not know is only a warning.
    assertThat(Outcome.of(folder, Map.of(), check).succeeded()).doesNotContain("cordon");

    deployment.edit("systemd/cordon@.service", "ProtectHome=", "ProtectHouse=");
    assertThat(Outcome.of(folder, Map.of(), check).text()).contains("ProtectHouse");
  }

  /** {@code scripts/check-kubernetes} puts the same before a real API server. */
  @Test
  void kustomizeGivesEachPodItsOwnSecretAndThePortsOfItsSettings() throws IOException {
    Deployment deployment = Deployment.of(folder.resolve("deploy"), Shape.Target.kubernetes, "a");
    Site.open(deployment.site()).addNode("b", Instant.now());
    String[] build = {Tool.named("kubectl"), "kustomize", "site"};

    Map<String, JsonNode> objects = new TreeMap<>();
    for (Object each : new Yaml().loadAll(Outcome.of(deployment.folder(), build).succeeded())) {
      JsonNode object = Json.MAPPER.valueToTree(each);
      objects.put(
          object.get("kind").asString() + " " + object.at("/metadata/name").asString(), object);
    }

    for (String name : List.of("gateway", "policy", "evidence", "review", "node-a", "node-b")) {
      JsonNode pod = objects.get("StatefulSet " + name).at("/spec/template");
      List<String> secrets = pod.findValuesAsString("secretName");
      assertThat(secrets).allMatch(it -> objects.containsKey("Secret " + it));
      assertThat(secrets)
          .map(it -> it.replaceFirst("-\\w+$", ""))
          .isEqualTo(name.startsWith("node") ? List.of(name) : List.of(name, "shared"));
      assertThat(objects.get("Secret " + secrets.get(0)).get("data").propertyNames())
          .containsExactlyInAnyOrder(
              deployment
                  .site()
                  .resolve(name)
                  .toFile()
                  .list((in, it) -> !it.equals("kustomization.yaml")));
      for (JsonNode container : pod.at("/spec/containers")) {
        String image = container.get("image").asString();
        assertThat(image).matches("images.test:5000/team/cordon-\\w+:1.0");
        String settings =
            Files.readString(
                deployment
                    .site()
                    .resolve(name + "/" + image.replaceAll(".*-|:.*", "") + ".settings"));
        assertThat(container.findValuesAsString("containerPort"))
            .isNotEmpty()
            .allSatisfy(port -> assertThat(settings).contains("port=" + port + "\n"));
      }
      JsonNode selector = objects.get("Service " + name).at("/spec/selector");
      assertThat(objects.keySet())
          .filteredOn(it -> selects(selector, objects.get(it).at("/spec/template/metadata/labels")))
          .containsExactly("StatefulSet " + name);
    }

    Files.delete(deployment.site().resolve("node-b/tls.pem"));
    assertThat(Outcome.of(deployment.folder(), build).failed()).contains("tls.pem");
  }

  @Test
  void aSiteSaysWhereItBelongsAndItsConfigurationCanBeChecked() throws IOException {
    Cli cli = new Cli(Map.of("CORDON_HOME", folder.resolve("home").toString()));
    Path site = folder.resolve("elsewhere");
    assertThat(cli.ok("deploy", "init", site.toString(), "--url", "https://cordon.test"))
        .contains("works only as deploy/site");
    assertThat(cli.ok("deploy", "add-node", site.toString(), "c")).contains(" site/node-c.yaml ");
    String shared = site.resolve("shared").toString();
    assertThat(cli.ok("check-config", shared)).contains("No mistake");

    Files.writeString(
        site.resolve("shared/config.yaml"),
        "quotas: {default: {activ: 1}}\nkafka: {principals: {ci: {roles: [producr]}}}\n");
    assertThat(cli.run("check-config", shared).exits(1).out().lines())
        .satisfiesExactly(
            line -> assertThat(line).startsWith("config.yaml:2:").contains("'producer'"),
            line -> assertThat(line).startsWith("config.yaml:1:").contains("'active'"));
  }

  @Test
  void theCommandsMakeASiteWhoseSettingsAreAllInTheManual() throws IOException {
    Path other = Deployment.of(folder.resolve("deploy"), Shape.Target.compose).site();
    Cli cli = new Cli(Map.of("CORDON_HOME", folder.resolve("home").toString()));
    Path site = folder.resolve("site");
    String init =
        "deploy init %s --for systemd --url https://cordon.test --previews previews.test"
                .formatted(site)
            + " --node a=a.test --kafka kafka.test:9093 --schema-registry https://registry.test"
            + " --database jdbc:postgresql://database.test/cordon --blobs s3://team/cordon"
            + " --s3-endpoint https://s3.test --s3-region here --trust ";

    assertThat(cli.run((init + other.resolve("admin-token")).split(" ", -1)).exits(2).err())
        .contains("must hold certificates");
    cli.ok((init + other.resolve("ca.pem")).split(" ", -1));
    cli.ok("deploy", "add-node", site.toString(), "b=b.test");

    assertThat(cli.ok("deploy", "renew", site.toString())).contains("node-b/tls.pem");
    assertThat(site.resolve("node-b/trust.pem"))
        .content()
        .contains(Files.readString(other.resolve("ca.pem")));
    String manual = Files.readString(Checkout.ROOT.resolve("docs/deployment.md"));
    try (Stream<Path> files = Files.walk(site)) {
      for (Path file : files.filter(it -> it.toString().endsWith(".settings")).toList()) {
        assertThat(Files.readAllLines(file))
            .map(line -> "`" + line.replaceFirst("=.*", "").replaceFirst("\\.[ab]$", ".NAME") + "`")
            .isNotEmpty()
            .allMatch(manual::contains);
      }
    }
  }

  private static boolean selects(JsonNode selector, JsonNode labels) {
    return labels.properties().containsAll(selector.properties());
  }

  private static List<String> neighbours(JsonNode services, String name) {
    return services.propertyNames().stream()
        .filter(
            other ->
                !Collections.disjoint(
                    services.get(other).get("networks").propertyNames(),
                    services.get(name).get("networks").propertyNames()))
        .toList();
  }
}
