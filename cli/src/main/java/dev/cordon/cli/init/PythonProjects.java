package dev.cordon.cli.init;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Recognises uv, Poetry, PDM, Pipenv and pip. A tool is a check only if the set-up installs it. */
final class PythonProjects {
  private static final String MANIFEST = "pyproject.toml";
  private static final String EXTRAS = "project.optional-dependencies.";
  private static final String GROUPS = "dependency-groups.";
  private static final String REPORTS = "test-results";
  private static final List<String> FOR_CHECKS = List.of("test", "tests", "testing", "lint", "dev");
  private static final String REQUIREMENTS =
      "((dev|tests?)[-_])?requirements([-_/](dev|tests?))?\\.txt";

  private final Folder folder;
  private final Toml toml;
  private final List<String> extras;
  private final List<String> groups;

  /** All the text that names what the set-up installs. */
  private final StringBuilder installed = new StringBuilder("\n");

  private PythonProjects(Folder folder) {
    this.folder = folder;
    toml = new Toml(folder.text(MANIFEST));
    extras = FOR_CHECKS.stream().filter(name -> toml.has(EXTRAS + name)).toList();
    groups = FOR_CHECKS.stream().filter(name -> toml.has(GROUPS + name)).toList();
    installed.append(toml.text("project.dependencies"));
    extras.forEach(name -> installed.append(toml.text(EXTRAS + name)));
    groups.forEach(name -> installed.append(toml.text(GROUPS + name)));
  }

  static Optional<Project> in(Folder folder) {
    return folder
        .first(MANIFEST, "setup.py", "Pipfile")
        .or(() -> folder.find(REQUIREMENTS).findFirst())
        .map(sign -> new PythonProjects(folder).project(sign));
  }

  private Project project(String sign) {
    if (folder.has("uv.lock") || toml.has("tool.uv")) {
      return withChecks(uv(), "uv run --no-sync ");
    }
    if (folder.has("poetry.lock") || toml.has("tool.poetry")) {
      installed.append(folder.text(MANIFEST));
      String install = "poetry install" + options(" --extras ", extras);
      return withChecks(managed("poetry", "poetry.lock", sign).install(install), "poetry run ");
    }
    if (folder.has("pdm.lock")) {
      installed.append(folder.text(MANIFEST));
      return withChecks(managed("pdm", "pdm.lock", sign).install("pdm sync"), "pdm run ");
    }
    if (folder.has("Pipfile")) {
      installed.append(folder.text("Pipfile"));
      String install = folder.has("Pipfile.lock") ? "sync --dev" : "install --dev --skip-lock";
      folder.note("Cordon does not read Pipfile.lock, so each run asks once about its packages.");
      Project pipenv = new Project(folder, "pipenv", "Pipfile").from("pip", true);
      return withChecks(pipenv.install("pipenv " + install), "pipenv run ");
    }
    return withChecks(pip(sign), ".venv/bin/");
  }

  private Project managed(String tool, String lockfile, String sign) {
    return new Project(folder, tool, folder.first(lockfile).orElse(sign))
        .from("pip", folder.has(lockfile));
  }

  private Project uv() {
    installed.append(toml.text("tool.uv.dev-dependencies"));
    boolean workspace = toml.has("tool.uv.workspace");
    if (workspace) {
      folder
          .find("([^/]+/){1,2}pyproject\\.toml")
          .limit(Survey.MOST_PROJECTS)
          .map(member -> new Toml(folder.text(member)).text(GROUPS + "dev"))
          .forEach(installed::append);
    }
    // With --locked, uv would refuse a lockfile that names another registry than the node's.
    return withEnvironment(managed("uv", "uv.lock", MANIFEST))
        .install(
            "uv sync"
                + (folder.has("uv.lock") ? " --frozen" : "")
                + (workspace ? " --all-packages" : "")
                + options(" --extra ", extras)
                + options(" --group ", groups));
  }

  private Project pip(String sign) {
    List<String> files = folder.find(REQUIREMENTS).toList();
    boolean pinned = files.stream().anyMatch(file -> folder.says(file, "=="));
    Project project =
        withEnvironment(new Project(folder, "python3", sign).from("pip", pinned))
            .install("python3 -m venv .venv");
    for (String file : files) {
      installed.append(folder.text(file)).append('\n');
      project.install(".venv/bin/pip install -r " + file);
    }
    if (folder.has("setup.py") || toml.has("project") || toml.has("build-system")) {
      String target = extras.isEmpty() ? "." : "'.[" + String.join(",", extras) + "]'";
      project.install(".venv/bin/pip install -e " + target);
    }
    if (!groups.isEmpty()) {
      project.install(".venv/bin/pip install" + options(" --group ", groups));
      folder.note("'pip install --group' needs pip 25.1, and waits for approval in each run.");
    }
    return project;
  }

  private Project withEnvironment(Project project) {
    project.programFolders.add(folder.path(".venv/bin"));
    return project.fills(".venv");
  }

  private Project withChecks(Project project, String runner) {
    project.variables.add("PYTHONDONTWRITEBYTECODE: \"1\"  # Keeps __pycache__ out of the change.");
    boolean setuptools = toml.text("build-system.requires").contains("setuptools");
    boolean byDefault =
        project.tool().equals("python3") && toml.has("project") && !toml.has("build-system");
    if (folder.has("setup.py") || setuptools || byDefault) {
      project.litter.add("*.egg-info");
    }
    if (installs("pytest")) {
      project.test(runner + "pytest --junitxml=" + REPORTS + "/pytest.xml").fills(REPORTS);
      project.reports.add(folder.path(REPORTS + "/"));
    } else if (folder.has("manage.py")) {
      project.test(runner + "python manage.py test");
    } else if (toml.has("tool.pytest") || folder.hasAny("pytest\\.ini|(tests?/)?conftest\\.py")) {
      folder.note(project.sign() + " goes with tests for pytest, but no set-up installs pytest.");
    } else {
      folder
          .find("(tests?/)?test\\w*\\.py")
          .findFirst()
          .map(file -> file.contains("/") ? " -s " + file.substring(0, file.indexOf('/')) : "")
          .ifPresent(start -> project.test(runner + "python -m unittest discover" + start));
    }
    if (installs("ruff")) {
      project.lint(runner + "ruff check --no-fix");
    }
    if (installs("flake8")) {
      project.lint(runner + "flake8 --extend-exclude .venv");
    }
    if (installs("mypy") && toml.has("tool.mypy.files")) {
      project.lint(runner + "mypy");
    }
    return project;
  }

  /** A plug-in such as pytest-cov brings its tool along. */
  private boolean installs(String tool) {
    return Pattern.compile("(?i)[\\r\\n\"']" + tool + "(?![a-z])").matcher(installed).find();
  }

  private static String options(String option, List<String> names) {
    return names.stream().map(option::concat).collect(Collectors.joining());
  }
}
