package dev.cordon.cli.init;

import java.util.Optional;

/** Recognises the ecosystems that have one usual way to install and to test. */
final class OtherProjects {
  private static final int MOST_WORKFLOWS = 50;

  private OtherProjects() {}

  /** A project that has both builds the same code with each. */
  static Optional<Project> jvm(Folder folder) {
    return maven(folder).or(() -> gradle(folder));
  }

  static Optional<Project> cargo(Folder folder) {
    if (!folder.has("Cargo.toml")) {
      return Optional.empty();
    }
    boolean locked = folder.has("Cargo.lock");
    String scope =
        (new Toml(folder.text("Cargo.toml")).has("workspace") ? " --workspace" : "")
            + (locked ? " --locked" : "");
    Project project =
        new Project(folder, "cargo", "Cargo.toml")
            .from("cargo", locked)
            .fills("target")
            .test("cargo test" + scope);
    if (folder.hasAny("\\.?clippy\\.toml") || ciRuns(folder, "cargo clippy")) {
      project.lint("cargo clippy" + scope);
    }
    if (folder.hasAny("\\.?rustfmt\\.toml") || ciRuns(folder, "cargo fmt")) {
      project.lint("cargo fmt --all --check");
    }
    return Optional.of(project);
  }

  static Optional<Project> go(Folder folder) {
    return folder
        .first("go.mod")
        .map(
            sign ->
                new Project(folder, "go", sign)
                    .from("go", true)
                    .test("go test ./...")
                    .lint("go vet ./..."));
  }

  static Optional<Project> bundler(Folder folder) {
    if (!folder.has("Gemfile")) {
      return Optional.empty();
    }
    Project project =
        new Project(folder, "bundle", "Gemfile")
            .fromOtherHosts("Ruby's gems")
            .install("bundle config set --global path ~/.gems && bundle install");
    if (folder.hasAny("spec/.*_spec\\.rb") && !folder.hasAny("test/.*\\.rb")) {
      project.test("bundle exec rspec");
    } else if (folder.has("Rakefile") && folder.hasAny("test/.*\\.rb")) {
      project.test("bundle exec rake test");
    }
    if (folder.has(".rubocop.yml") && folder.says("Gemfile", "^\\h*+gem\\h++.rubocop")) {
      project.lint("bundle exec rubocop");
    }
    return Optional.of(project);
  }

  static Optional<Project> composer(Folder folder) {
    if (!folder.has("composer.json")) {
      return Optional.empty();
    }
    Project project =
        new Project(folder, "composer", "composer.json")
            .fromOtherHosts("Composer's packages")
            .fills("vendor")
            .install("composer install --no-interaction");
    if (folder.json("composer.json").path("scripts").has("test")) {
      project.test("composer test");
    } else if (folder.hasAny("phpunit(\\.dist)?\\.xml(\\.dist)?")) {
      project.test("vendor/bin/phpunit");
    }
    return Optional.of(project);
  }

  static Optional<Project> dotnet(Folder folder) {
    return folder
        .find("[^/]+\\.(slnx?|csproj|fsproj)")
        .findFirst()
        .map(
            sign ->
                new Project(folder, "dotnet", sign)
                    .fromOtherHosts("NuGet's packages")
                    .test("dotnet test"));
  }

  /** For a repository in which nothing else names a test. */
  static Optional<Project> make(Folder folder) {
    Optional<String> file = folder.first("GNUmakefile", "Makefile", "makefile");
    if (file.isEmpty()) {
      return Optional.empty();
    }
    Project project = new Project(folder, "make", file.get());
    if (hasTarget(folder, file.get(), "test")) {
      project.test("make test");
    } else if (hasTarget(folder, file.get(), "check")) {
      project.test("make check");
    }
    if (hasTarget(folder, file.get(), "lint")) {
      project.lint("make lint");
    }
    return Optional.of(project).filter(it -> !it.tests.isEmpty() || !it.linters.isEmpty());
  }

  /** The node's own Maven has Cordon's settings, and needs no download as a wrapper does. */
  private static Optional<Project> maven(Folder folder) {
    if (!folder.has("pom.xml")) {
      return Optional.empty();
    }
    Project project =
        new Project(folder, "mvn", "pom.xml")
            .from("maven", true)
            .fills("target")
            .test("mvn -B test");
    project.reports.add(folder.path("**/target/surefire-reports/"));
    return Optional.of(project);
  }

  private static Optional<Project> gradle(Folder folder) {
    Optional<String> sign =
        folder.first("build.gradle.kts", "build.gradle", "settings.gradle.kts", "settings.gradle");
    if (sign.isEmpty()) {
      return Optional.empty();
    }
    boolean wrapped = folder.has("gradlew");
    Project project =
        new Project(folder, wrapped ? "java" : "gradle", sign.get())
            .from("gradle", true)
            .fromOtherHosts("Gradle's distributions and plug-ins")
            .fills("build")
            .fills(".gradle")
            .test((wrapped ? "./gradlew" : "gradle") + " --no-daemon check");
    project.reports.add(folder.path("**/build/test-results/"));
    return Optional.of(project);
  }

  private static boolean hasTarget(Folder folder, String file, String target) {
    return folder.says(file, "^" + target + "\\h*+::?+(?!=)");
  }

  private static boolean ciRuns(Folder folder, String command) {
    Folder top = folder.top();
    return top.find("(\\.github/workflows/[^/]+|\\.gitlab-ci)\\.ya?ml")
        .limit(MOST_WORKFLOWS)
        .anyMatch(file -> top.text(file).contains(command));
  }
}
