package dev.cordon.executor.packages;

import dev.cordon.executor.sandbox.Exec;
import dev.cordon.platform.json.Json;
import dev.cordon.schemas.avro.PackageFile;
import dev.cordon.schemas.run.SandboxPath;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Tells which of one command's programs are install scripts, by how each manager starts one. */
final class ScriptFinder {
  /** A script that started. Its texts are the sandbox's. */
  record Found(String manager, String name, Optional<String> version, String script) {}

  private static final int LARGEST_MANIFEST = 4 << 20;
  private static final String UNKNOWN = InstallScripts.UNKNOWN.get(0);
  private static final List<String> NPM_EVENTS =
      List.of(
          "preinstall",
          "install",
          "postinstall",
          "prepublish",
          "preprepare",
          "prepare",
          "postprepare");
  private static final Pattern NPM =
      Pattern.compile("(npm|npx|yarn|yarnpkg|pnpm|pnpx)(-cli)?(\\.[cm]?js)?");
  private static final Pattern OTHER_MANAGER =
      Pattern.compile("cargo|go|pip[\\d.]*|pip-compile|uv|poetry|pdm");
  private static final Pattern MODULE = Pattern.compile("(?s).*/node_modules/((?:@[^/]+/)?[^/]+)");
  private static final Pattern CRATE =
      Pattern.compile("(?s).*/registry/src/[^/]+/([^/]+?)-(\\d+\\.\\d+\\.\\d+[^/]*)");
  private static final Pattern BUILD_SCRIPT =
      Pattern.compile("(?s).*/build/([^/]+)-\\p{XDigit}+/build[-_]script[-_][^/]+");
  private static final Pattern PIP_SOURCE =
      Pattern.compile("(?s).*/pip-[a-z]+-[^/]+/([^/]+)_\\p{XDigit}{32}(/.*)?");

  private final FileSource files;
  private final BiFunction<String, String, Optional<PackageFile>> fetched;
  private final Set<Integer> npms = new HashSet<>();

  /**
   * {@code fetched} gives a manager's package, if just one version of it came through the proxy.
   */
  ScriptFinder(FileSource files, BiFunction<String, String, Optional<PackageFile>> fetched) {
    this.files = files;
    this.fetched = fetched;
  }

  static boolean isManager(Exec exec) {
    return runs(exec, NPM) || runs(exec, OTHER_MANAGER);
  }

  /** Takes each program, in the order in which they started. */
  Optional<Found> take(Exec exec) {
    if (runs(exec, NPM)) {
      npms.add(exec.pid());
    } else {
      npms.remove(exec.pid());
    }
    List<String> words = exec.arguments();
    if (npms.contains(exec.parent()) && words.size() == 3 && words.get(1).equals("-c")) {
      return ofNpm(exec.cwd(), words.get(2), exec.truncated());
    }
    return ofCargo(exec).or(() -> ofPip(exec));
  }

  /** The program itself, or the script or module that an interpreter is given. */
  private static boolean runs(Exec exec, Pattern names) {
    return exec.arguments().stream()
        .limit(3)
        .anyMatch(word -> names.matcher(word.substring(word.lastIndexOf('/') + 1)).matches());
  }

  /** A manager runs each script in a shell, in its package's folder. */
  private Optional<Found> ofNpm(String folder, String text, boolean cut) {
    Matcher module = MODULE.matcher(folder);
    JsonNode manifest = manifest(folder);
    Optional<String> version = text(manifest.path("version"));
    Optional<String> script =
        NPM_EVENTS.stream()
            .filter(
                event ->
                    text(manifest.path("scripts").path(event))
                        .filter(declared -> cut ? declared.startsWith(text) : declared.equals(text))
                        .isPresent())
            .reduce((one, other) -> one + ", " + other)
            .or(() -> Optional.of("binding.gyp").filter(unused -> text.equals("node-gyp rebuild")));
    if (!module.matches()) {
      // The project's own, or a git dependency's. What `npm test` runs there is no install script.
      String name =
          text(manifest.path("name"))
              .orElse(SandboxPath.PROJECT.value().equals(folder) ? "." : folder);
      return script.map(event -> new Found("npm", name, version, event));
    }
    // After a script fails, the manager removes the package, which may be before it is read here.
    Optional<PackageFile> file = fetched.apply("npm", module.group(1));
    return Optional.of(
        new Found(
            "npm",
            module.group(1),
            version.or(() -> file.map(PackageFile::getVersion)),
            script
                .or(
                    () ->
                        file.map(PackageFile::getScripts)
                            .filter(carried -> manifest.isMissingNode() && carried.size() == 1)
                            .map(carried -> carried.get(0)))
                .orElse(UNKNOWN)));
  }

  private static Optional<Found> ofCargo(Exec exec) {
    Matcher script = BUILD_SCRIPT.matcher(exec.path());
    if (!script.matches()) {
      return Optional.empty();
    }
    Matcher crate = CRATE.matcher(exec.cwd());
    return Optional.of(
        crate.matches()
            ? new Found("cargo", crate.group(1), Optional.of(crate.group(2)), "build.rs")
            : new Found("cargo", script.group(1), Optional.empty(), "build.rs"));
  }

  /** pip runs a build back end, or {@code setup.py}, in the folder where it unpacked the source. */
  private Optional<Found> ofPip(Exec exec) {
    Matcher source = PIP_SOURCE.matcher(exec.cwd());
    if (!source.matches()
        || exec.arguments().stream()
            .noneMatch(word -> word.endsWith("/_in_process.py") || word.contains("setup.py"))) {
      return Optional.empty();
    }
    String name = source.group(1);
    return Optional.of(
        new Found(
            "pip", name, fetched.apply("pip", name).map(PackageFile::getVersion), "source build"));
  }

  private JsonNode manifest(String folder) {
    try {
      return Json.MAPPER.readTree(files.read(folder + "/package.json", LARGEST_MANIFEST));
    } catch (IOException | JacksonException | IllegalArgumentException e) {
      return Json.MAPPER.missingNode();
    }
  }

  private static Optional<String> text(JsonNode node) {
    return node.isString() ? Optional.of(node.asString()) : Optional.empty();
  }
}
