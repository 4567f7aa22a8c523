package dev.cordon.cli.init;

import dev.cordon.platform.json.Lenient;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Recognises npm, pnpm, Yarn and Bun. */
final class NodeProjects {
  private static final String MANIFEST = "package.json";
  private static final List<String> LINTERS =
      List.of("lint", "typecheck", "type-check", "check-types");
  private static final Pattern REWRITES = Pattern.compile("--(fix|write)(?![\\w-])");

  private enum Manager {
    pnpm("pnpm install --frozen-lockfile", "pnpm install --no-lockfile", "pnpm-lock.yaml"),
    yarn("yarn install --frozen-lockfile", "yarn install --no-lockfile", "yarn.lock"),
    bun("bun install --frozen-lockfile", "bun install --no-save", "bun.lock bun.lockb"),
    npm("npm ci", "npm install --no-package-lock", "package-lock.json npm-shrinkwrap.json");

    private final String locked;
    private final String unlocked;
    private final String lockfiles;

    Manager(String locked, String unlocked, String lockfiles) {
      this.locked = locked;
      this.unlocked = unlocked;
      this.lockfiles = lockfiles;
    }

    Optional<String> lockfileIn(Folder folder) {
      return folder.first(lockfiles.split(" ", -1));
    }
  }

  private NodeProjects() {}

  static Optional<Project> in(Folder folder) {
    if (!folder.has(MANIFEST)) {
      return Optional.empty();
    }
    JsonNode manifest = folder.json(MANIFEST);
    String declared = Lenient.text(manifest.path("packageManager"));
    Manager manager =
        Stream.concat(
                Stream.of(Manager.values()).filter(it -> declared.startsWith(it + "@")),
                Stream.of(Manager.values()).filter(it -> it.lockfileIn(folder).isPresent()))
            .findFirst()
            .orElse(Manager.npm);
    Optional<String> lockfile = manager.lockfileIn(folder);
    Project project =
        new Project(folder, manager.name(), lockfile.orElse(MANIFEST))
            .from("npm", lockfile.isPresent())
            .fills("node_modules");
    if (manager == Manager.yarn && folder.has(".yarnrc.yml")) {
      project.install("yarn install --immutable");
    } else {
      project.install(lockfile.isPresent() ? manager.locked : manager.unlocked);
    }
    if (manager == Manager.bun && lockfile.isPresent()) {
      folder.note("Cordon does not read Bun's lockfile, so each run asks once about its packages.");
    }
    addScripts(project, manifest.path("scripts"));
    return Optional.of(project);
  }

  private static void addScripts(Project project, JsonNode scripts) {
    String test = Lenient.text(scripts.path("test"));
    if (!test.isBlank() && !test.contains("no test specified")) {
      // "bun test" is Bun's own runner, and not the script.
      project.test(project.tool().equals("bun") ? "bun run test" : project.tool() + " test");
    }
    for (String name : LINTERS) {
      String script = Lenient.text(scripts.path(name));
      if (REWRITES.matcher(script).find()) {
        project.folder.note(
            "The script '%s' of %s rewrites files, so it is not a check."
                .formatted(name, project.folder.path(MANIFEST)));
      } else if (!script.isBlank()) {
        project.lint(project.tool() + " run " + name);
      }
    }
  }
}
