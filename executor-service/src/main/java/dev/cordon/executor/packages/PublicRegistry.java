package dev.cordon.executor.packages;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where a manager goes when nothing tells it otherwise.
 *
 * @param aliases other addresses of the same files
 * @param companions other hosts that it needs, unless a mirror takes its place
 */
record PublicRegistry(String manager, String url, List<String> aliases, List<String> companions) {
  static final List<PublicRegistry> ALL = Stream.concat(learnt(), known()).toList();

  /** npm and Maven are asked. On a node that lacks one, its preset needs a configured registry. */
  private static Stream<PublicRegistry> learnt() {
    String path = System.getenv().getOrDefault("PATH", "");
    List<String> gradle =
        List.of("https://plugins.gradle.org/m2/", "https://plugins-artifacts.gradle.org/");
    return Stream.concat(
        BuiltInAddresses.ofNpm(path).stream()
            .map(
                url ->
                    new PublicRegistry(
                        "npm", url, List.of("https://registry.yarnpkg.com/"), List.of())),
        BuiltInAddresses.ofMaven(path).stream()
            .map(url -> new PublicRegistry("maven", url, List.of(), gradle)));
  }

  private static Stream<PublicRegistry> known() {
    return Stream.of(
        new PublicRegistry(
            "pip",
            "https://pypi.org/simple/",
            List.of(),
            List.of("https://files.pythonhosted.org/")),
        new PublicRegistry(
            "cargo", "https://index.crates.io/", List.of(), List.of("https://static.crates.io/")),
        new PublicRegistry(
            "go", "https://proxy.golang.org/", List.of(), List.of("https://sum.golang.org/")));
  }

  static Optional<PublicRegistry> of(String manager) {
    return ALL.stream().filter(registry -> registry.manager().equals(manager)).findFirst();
  }

  List<String> addresses() {
    return Stream.concat(Stream.of(url), aliases.stream()).toList();
  }
}
