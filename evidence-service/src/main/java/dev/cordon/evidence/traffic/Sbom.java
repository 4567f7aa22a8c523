package dev.cordon.evidence.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.json.Json;
import dev.cordon.schemas.avro.InstallRecord;
import dev.cordon.schemas.avro.PackageFile;
import dev.cordon.schemas.avro.ScriptRun;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The packages that came into a run, as CycloneDX. The same records always give the same bytes. */
public final class Sbom {
  private static final Map<String, String> PURL_TYPES =
      Map.of("pip", "pypi", "go", "golang", "apt", "deb");

  private Sbom() {}

  public static byte[] of(Run run, TrafficLog log) throws IOException {
    Map<String, InstallRecord> files = new TreeMap<>();
    Map<List<String>, Set<String>> ran = new HashMap<>();
    log.forEach(
        run,
        chunk -> {
          for (InstallRecord install : chunk.getInstalls()) {
            files.putIfAbsent(purl(install.getDownload()) + " " + install.getDigest(), install);
          }
          for (ScriptRun script : chunk.getScripts()) {
            ran.computeIfAbsent(
                    List.of(script.getManager(), script.getName(), script.getVersion().orElse("")),
                    unused -> new TreeSet<>())
                .add(script.getScript());
          }
        });
    ObjectNode bom =
        Json.MAPPER
            .createObjectNode()
            .put("bomFormat", "CycloneDX")
            .put("specVersion", "1.6")
            .put("version", 1);
    bom.put(
        "serialNumber",
        "urn:uuid:"
            + UUID.nameUUIDFromBytes(
                (run.id() + " " + run.createdAt() + files.keySet()).getBytes(UTF_8)));
    bom.putObject("metadata")
        .putObject("component")
        .put("type", "application")
        .put("name", run.id().value());
    ArrayNode components = bom.putArray("components");
    files.forEach(
        (reference, install) ->
            describe(
                install,
                ran,
                components.addObject().put("type", "library").put("bom-ref", reference)));
    return Json.bytes(bom);
  }

  private static void describe(
      InstallRecord install, Map<List<String>, Set<String>> ran, ObjectNode component) {
    PackageFile file = install.getDownload();
    component.put("name", file.getName()).put("version", file.getVersion()).put("purl", purl(file));
    component
        .putArray("hashes")
        .addObject()
        .put("alg", "SHA-256")
        .put("content", install.getDigest().replaceFirst("^sha256:", ""));
    ArrayNode properties = component.putArray("properties");
    BiConsumer<String, String> add =
        (name, value) -> properties.addObject().put("name", "cordon:" + name).put("value", value);
    add.accept("registry", install.getRegistry());
    add.accept("file", install.getFile());
    add.accept("locked", String.valueOf(file.getLocked()));
    install.getCommand().ifPresent(command -> add.accept("command", command));
    file.getScripts().forEach(script -> add.accept("install_script", script));
    ran.getOrDefault(List.of(file.getManager(), file.getName(), file.getVersion()), Set.of())
        .forEach(script -> add.accept("install_script_ran", script));
    install.getApprovedBy().forEach(person -> add.accept("approved_by", person));
  }

  private static String purl(PackageFile file) {
    String name =
        Stream.of(file.getName().split("[/:]", -1))
            .map(Sbom::encoded)
            .collect(Collectors.joining("/"));
    return "pkg:"
        + PURL_TYPES.getOrDefault(file.getManager(), file.getManager())
        + "/"
        + name
        + "@"
        + encoded(file.getVersion());
  }

  private static String encoded(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20").replace("%7E", "~");
  }
}
