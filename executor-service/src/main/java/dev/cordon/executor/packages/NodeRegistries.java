package dev.cordon.executor.packages;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cordon.platform.network.RegistryReader;
import dev.cordon.schemas.avro.PackageRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads which registries the node's own package managers use. It takes addresses, and never a
 * login.
 */
public final class NodeRegistries {
  private final Map<String, String> environment;
  private final Path home;
  private final Path etc;
  private final List<PackageRegistry> found = new ArrayList<>();

  private NodeRegistries(Map<String, String> environment, Path etc) {
    this.environment = environment;
    this.home = Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")));
    this.etc = etc;
  }

  /**
   * For each manager and scope, the first of: {@code configured}, its variables, its files, its
   * public registry.
   */
  public static List<PackageRegistry> read(
      List<PackageRegistry> configured, Map<String, String> environment, Path etc) {
    NodeRegistries node = new NodeRegistries(environment, etc);
    node.found.addAll(configured);
    node.npm();
    node.maven();
    node.pip();
    node.cargo();
    node.go();
    node.apt();
    PublicRegistry.ALL.forEach(usual -> node.add(usual.manager(), null, usual.url()));
    return List.copyOf(node.found);
  }

  private void npm() {
    add("npm", null, variable("npm_config_registry"));
    add("npm", null, variable("NPM_CONFIG_REGISTRY"));
    String settings =
        text(
            file("NPM_CONFIG_USERCONFIG", ".npmrc"),
            etc.resolve("npmrc"),
            etc.resolveSibling("usr/etc/npmrc"),
            etc.resolveSibling("usr/local/etc/npmrc"));
    all("(?m)^\\s*(?:(@[\\w.-]+):)?registry\\s*=\\s*[\"']?([^\\s\"']+)", settings)
        .forEach(line -> add("npm", line.group(1), line.group(2)));
  }

  private void maven() {
    String settings =
        text(home.resolve(".m2/settings.xml"), etc.resolve("maven/settings.xml"))
            .replaceAll("(?s)<!--.*?-->", "");
    all("(?s)<mirror>(.*?)</mirror>", settings)
        .map(mirror -> mirror.group(1))
        .forEach(
            mirror -> {
              List<String> of =
                  List.of(
                      first("(?s)<mirrorOf>(.*?)</mirrorOf>", mirror)
                          .strip()
                          .split("\\s*,\\s*", -1));
              if (!of.contains("!central")
                  && !Collections.disjoint(of, List.of("central", "*", "external:*"))) {
                add("maven", null, first("<url>\\s*(\\S+?)\\s*</url>", mirror));
              }
            });
  }

  private void pip() {
    add("pip", null, variable("PIP_INDEX_URL"));
    String settings =
        text(
            file("PIP_CONFIG_FILE", ".config/pip/pip.conf"),
            home.resolve(".pip/pip.conf"),
            etc.resolve("pip.conf"));
    add("pip", null, first("(?m)^\\s*index[-_]url\\s*[=:]\\s*(\\S+)", settings));
  }

  private void cargo() {
    Path folder = file("CARGO_HOME", ".cargo");
    String settings = text(folder.resolve("config.toml"), folder.resolve("config"));
    String source =
        first("\\[source\\.crates-io][^\\[]*?replace-with\\s*=\\s*[\"']([^\"']+)", settings);
    add(
        "cargo",
        null,
        first(
            "\\[(?:source|registries)\\.\"?"
                + Pattern.quote(source)
                + "\"?][^\\[]*?=\\s*[\"']sparse\\+([^\"']+)",
            settings));
  }

  private void go() {
    String list =
        variable("GOPROXY")
            + ","
            + first("(?m)^GOPROXY=(\\S+)", text(file("GOENV", ".config/go/env")));
    Stream.of(list.split("[,|]", -1)).forEach(url -> add("go", null, url));
  }

  private void apt() {
    List<Path> lists = new ArrayList<>(List.of(etc.resolve("apt/sources.list")));
    try (Stream<Path> more = Files.list(etc.resolve("apt/sources.list.d"))) {
      more.filter(file -> file.toString().matches(".*\\.(list|sources)"))
          .sorted()
          .forEach(lists::add);
    } catch (IOException expected) {
      // The node has no apt.
    }
    all("(?m)^(?:deb\\s+(?:\\[[^]]*]\\s+)?|URIs:\\s*)(\\S+)", text(lists.toArray(Path[]::new)))
        .forEach(line -> add("apt", null, line.group(1)));
  }

  private void add(String manager, @Nullable String scope, String written) {
    String url = written.replaceFirst("//[^/]*@", "//").replaceFirst("/*$", "/");
    boolean taken =
        found.stream()
            .anyMatch(
                other ->
                    other.getManager().equals(manager)
                        && (manager.equals("apt")
                            ? other.getUrl().equals(url)
                            : other.getScope().equals(Optional.ofNullable(scope))));
    if (!taken && RegistryReader.isUsable(url)) {
      found.add(new PackageRegistry(manager, url, scope, null, false));
    }
  }

  private String variable(String name) {
    return environment.getOrDefault(name, "");
  }

  private Path file(String variable, String usual) {
    return home.resolve(environment.getOrDefault(variable, usual));
  }

  private static Stream<MatchResult> all(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results();
  }

  private static String first(String pattern, String text) {
    return all(pattern, text).map(match -> match.group(1)).findFirst().orElse("");
  }

  private static String text(Path... files) {
    StringBuilder text = new StringBuilder();
    for (Path file : files) {
      try {
        text.append(Files.readString(file, ISO_8859_1)).append('\n');
      } catch (IOException expected) {
        // Most of these files are absent on most nodes.
      }
    }
    return text.toString();
  }
}
