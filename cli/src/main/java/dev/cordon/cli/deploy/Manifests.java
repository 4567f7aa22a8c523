package dev.cordon.cli.deploy;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What joins a site to the files of {@code deploy/}, the folder that it lies in. */
final class Manifests {
  /** The nodes that {@code compose.yaml} has. */
  static final List<String> COMPOSE_NODES = List.of("a", "b");

  private static final String KUSTOMIZATION = "kustomization.yaml";

  private Manifests() {}

  /** Call it once every folder but the nodes' is drafted. */
  static void ofSite(Shape shape, Draft draft) throws IOException {
    if (shape.target() != Shape.Target.kubernetes) {
      return;
    }
    List<String> folders = new ArrayList<>(Shape.SERVICES);
    folders.addAll(List.of("shared", "setup", "proxy"));
    StringBuilder secrets = new StringBuilder();
    for (String folder : folders) {
      secrets.append("  - name: " + folder + "\n    files:\n");
      draft
          .namesIn(folder)
          .forEach(name -> secrets.append("      - " + folder + "/" + name + "\n"));
    }
    String given = shape.get("images");
    int colon = given.lastIndexOf(':');
    String images =
        Stream.concat(Shape.SERVICES.stream(), Stream.of("workspace", "executor", "cli"))
            .map(
                image ->
                    "  - {name: localhost/cordon-%s, newName: \"%s/cordon-%s\", newTag: \"%s\"}\n"
                        .formatted(
                            image, given.substring(0, colon), image, given.substring(colon + 1)))
            .collect(joining());
    draft.put(KUSTOMIZATION, Draft.template("site.yaml", "secrets", secrets, "images", images));
    draft.put("backing.yaml", Draft.template("backing.yaml", "ports", backingPorts(shape)));
  }

  static void ofNode(Shape shape, Draft draft, Node node) throws IOException {
    if (shape.target() == Shape.Target.kubernetes) {
      String files = String.join(", ", draft.namesIn(node.folder()));
      draft.put(
          node.folder() + "/" + KUSTOMIZATION,
          Draft.template("node.yaml", "name", node.name(), "files", files));
      draft.insert(KUSTOMIZATION, "resources:", "  - " + node.folder() + "/", "");
    } else if (shape.target() == Shape.Target.compose && !COMPOSE_NODES.contains(node.name())) {
      draft.put(node.folder() + ".yaml", Draft.template("compose.yaml", "name", node.name()));
    }
  }

  private static String backingPorts(Shape shape) {
    Set<Integer> ports = new TreeSet<>();
    for (String broker : shape.get("kafka").split(",", -1)) {
      ports.add(Integer.valueOf(broker.replaceFirst(".*:", "")));
    }
    Stream.of("schema-registry", "s3-endpoint")
        .flatMap(name -> shape.find(name).stream())
        .map(URI::create)
        .forEach(
            url ->
                ports.add(
                    url.getPort() > 0 ? url.getPort() : url.getScheme().equals("http") ? 80 : 443));
    return ports.stream().map(port -> "{port: " + port + "}").collect(joining(", "));
  }
}
