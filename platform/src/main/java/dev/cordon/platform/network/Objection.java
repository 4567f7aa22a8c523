package dev.cordon.platform.network;

import dev.cordon.platform.document.Durations;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.PackageFile;
import dev.cordon.schemas.avro.PackageLimits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * A limit on packages that a file meets.
 *
 * @param waiver names what an approval of it covers for the rest of the run
 */
public record Objection(boolean denies, String rule, String reason, String waiver) {
  /** The managers that Cordon knows. Gradle uses Maven's registries, and counts as Maven. */
  public static final List<String> MANAGERS = List.of("npm", "maven", "pip", "cargo", "go", "apt");

  /** Everything that the limits hold against a file, denials first. */
  public static List<Objection> to(PackageFile file, PackageLimits limits) {
    String manager = file.getManager();
    String which = "The %s package %s %s".formatted(manager, file.getName(), file.getVersion());
    List<Objection> found = new ArrayList<>();
    if (!limits.getManagers().isEmpty() && !limits.getManagers().contains(manager)) {
      found.add(
          new Objection(
              true,
              "packages.managers",
              which + " is refused: packages.managers does not list " + manager + ".",
              ""));
    }
    if (names(limits.getDenied(), file)) {
      found.add(
          new Objection(
              true, "packages.deny", which + " is under packages.deny. Use another package.", ""));
    }
    if (file.getAgeMs().filter(age -> age < limits.getMinReleaseAgeMs()).isPresent()) {
      String age = Durations.format(Duration.ofMillis(limits.getMinReleaseAgeMs()));
      found.add(
          new Objection(
              true,
              "packages.min_release_age",
              which + " was released less than " + age + " ago. Use an older version.",
              ""));
    }
    if (!file.getLocked()) {
      add(
          found,
          limits.getUnlocked(),
          "packages.lockfile",
          which + " is in no lockfile that the run started with.",
          "every " + manager + " package that no lockfile names");
    }
    if (manager.equals("apt")) {
      add(
          found,
          limits.getSystem(),
          "packages.system",
          which + " is a system package.",
          "every system package");
    } else if (!file.getScripts().isEmpty() && !names(limits.getTrustedScripts(), file)) {
      add(
          found,
          limits.getInstallScripts(),
          "packages.install_scripts",
          which
              + " has install scripts ("
              + String.join(", ", file.getScripts())
              + ") and is not under packages.trusted_scripts.",
          "the install scripts of "
              + manager
              + " package "
              + file.getName()
              + " "
              + file.getVersion());
    }
    found.sort(Comparator.comparing(objection -> !objection.denies()));
    return found;
  }

  /** The spelling under which a manager's registry takes two names to be one. */
  public static String sameName(String manager, String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    return manager.equals("pip") || manager.equals("cargo")
        ? lower.replaceAll("[-_.]+", "-")
        : lower;
  }

  private static void add(
      List<Objection> found, Decision ruling, String rule, String reason, String waiver) {
    if (ruling != Decision.allow) {
      found.add(new Objection(ruling != Decision.ask, rule, reason, waiver));
    }
  }

  /** A pattern is {@code [MANAGER:]NAME[@VERSION]}. */
  public static boolean names(List<String> patterns, PackageFile file) {
    String manager = file.getManager();
    return patterns.stream()
        .map(
            pattern ->
                pattern.startsWith(manager + ":")
                    ? pattern.substring(manager.length() + 1)
                    : pattern)
        .anyMatch(
            pattern -> {
              int at = pattern.indexOf('@', 1);
              return Wildcard.name(
                      sameName(manager, at < 0 ? pattern : pattern.substring(0, at)),
                      sameName(manager, file.getName()))
                  && (at < 0 || Wildcard.name(pattern.substring(at + 1), file.getVersion()));
            });
  }
}
