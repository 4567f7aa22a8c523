package dev.cordon.executor.packages;

import dev.cordon.schemas.avro.PackageRegistry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The settings that send package managers to a run's registries. npm and Maven need none where the
 * node knows their public addresses, which the proxy then leads to the right place.
 */
public final class ManagerSettings {
  private ManagerSettings() {}

  public static Map<String, String> variables(Registries registries) {
    Map<String, String> variables = new HashMap<>();
    registries
        .replacement("pip")
        .ifPresent(url -> variables.putAll(Map.of("PIP_INDEX_URL", url, "UV_DEFAULT_INDEX", url)));
    registries.replacement("go").ifPresent(url -> variables.put("GOPROXY", url));
    if (PublicRegistry.of("npm").isEmpty()) {
      registries.replacement("npm").ifPresent(url -> variables.put("NPM_CONFIG_REGISTRY", url));
    }
    return variables;
  }

  /** Cargo's {@code config.toml}. */
  public static String cargo(Registries registries) {
    return registries
            .replacement("cargo")
            .map(
                url ->
                    "[source.crates-io]\nreplace-with = \"cordon\"\n[source.cordon]\nregistry = \"sparse+"
                        + url
                        + "\"\n")
            .orElse("")
        + registries.declared("cargo").stream()
            .flatMap(
                registry ->
                    registry.getScope().stream()
                        .map(
                            name ->
                                "[registries.%s]\nindex = \"sparse+%s\"\n"
                                    .formatted(name, Registries.inside(registry.getUrl()))))
            .collect(Collectors.joining());
  }

  /** Maven's {@code settings.xml}, which is also the only way to tell it of a proxy. */
  public static String maven(Registries registries, int proxyPort) {
    StringBuilder xml = new StringBuilder("<settings>\n<proxies>\n");
    for (String protocol : List.of("https", "http")) {
      xml.append(
          "<proxy><id>cordon-%s</id><protocol>%s</protocol><host>127.0.0.1</host><port>%s</port><nonProxyHosts>localhost|127.*</nonProxyHosts></proxy>\n"
              .formatted(protocol, protocol, proxyPort));
    }
    xml.append("</proxies>\n");
    registries
        .replacement("maven")
        .filter(unused -> PublicRegistry.of("maven").isEmpty())
        .ifPresent(
            url ->
                xml.append(
                    "<mirrors><mirror><id>cordon</id><mirrorOf>central</mirrorOf><url>%s</url></mirror></mirrors>\n"
                        .formatted(url)));
    xml.append("<profiles><profile><id>cordon</id>\n");
    List<PackageRegistry> declared = registries.declared("maven");
    for (String kind : List.of("repositor", "pluginRepositor")) {
      xml.append("<%sies>\n".formatted(kind));
      for (int i = 0; i < declared.size(); i++) {
        xml.append(
            "<%sy><id>cordon-%s</id><url>%s</url></%sy>\n"
                .formatted(kind, i + 1, Registries.inside(declared.get(i).getUrl()), kind));
      }
      xml.append("</%sies>\n".formatted(kind));
    }
    return xml
        + "</profile></profiles>\n<activeProfiles><activeProfile>cordon</activeProfile></activeProfiles>\n</settings>\n";
  }
}
