package dev.cordon.system.formats;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.cordon.platform.json.Json;
import dev.cordon.policy.command.Request;
import dev.cordon.policy.file.BuiltIns;
import dev.cordon.policy.file.Policy;
import dev.cordon.policy.file.PolicyReader;
import dev.cordon.policy.lint.Lint;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.system.harness.Cli;
import dev.cordon.system.harness.Repo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** {@code cordon init}, which needs no server. */
class InitTest {
  private static final String SCRIPTS =
      "{\"scripts\": {\"test\": \"jest\", \"lint\": \"eslint .\"}}";
  private static final String PYTEST = "pytest --junitxml=test-results/pytest.xml";

  @TempDir Path scratch;
  private Path shop;
  private Cli cli;

  @BeforeEach
  void makeFolder() throws IOException {
    shop = Files.createDirectory(scratch.toRealPath().resolve("shop"));
    cli = new Cli(Map.of("CORDON_HOME", scratch.resolve(".cordon").toString()));
  }

  static Stream<Arguments> repositories() {
    return Stream.of(
        of("npm ci; npm test; npm run lint", "package.json", SCRIPTS, "package-lock.json", ""),
        of(
            "npm install --no-package-lock; git diff --check",
            "package.json",
            "{\"scripts\": {\"test\": \"echo Error: no test specified\", \"lint\": \"eslint --fix\"}}"),
        of(
            "pnpm install --frozen-lockfile; pnpm test",
            "package.json",
            "{\"packageManager\": \"pnpm@9.0.0\", \"scripts\": {\"test\": \"a\"}}",
            "pnpm-lock.yaml",
            "",
            "yarn.lock",
            "",
            "packages/a/package.json",
            SCRIPTS),
        of(
            "yarn install --immutable; yarn test; yarn run lint",
            "package.json",
            SCRIPTS,
            "yarn.lock",
            "",
            ".yarnrc.yml",
            ""),
        of(
            "bun install --frozen-lockfile; bun run test; bun run lint",
            "package.json",
            SCRIPTS,
            "bun.lock",
            ""),
        of(
            "uv sync --frozen --group tests; uv run --no-sync " + PYTEST,
            "pyproject.toml",
            "[dependency-groups]\ndocs = [\"ruff\"]\ntests = [\n  \"pytest>=8\",\n  # \"flake8\"\n]\n",
            "uv.lock",
            ""),
        of(
            "poetry install; poetry run " + PYTEST + "; poetry run ruff check --no-fix",
            "pyproject.toml",
            "[tool.poetry.group.dev.dependencies]\npytest = \"8\"\nruff = \"*\"\n"),
        of(
            "python3 -m venv .venv; .venv/bin/pip install -e '.[test]'; .venv/bin/" + PYTEST,
            "pyproject.toml",
            "[project]\noptional-dependencies.test = [\"pytest-cov\"]\n"),
        of(
            "python3 -m venv .venv; .venv/bin/pip install -r requirements.txt; .venv/bin/python manage.py test",
            "requirements.txt",
            "django==5.0\n",
            "manage.py",
            ""),
        of("mvn -B test", "pom.xml", "", "build.gradle", "", "core/pom.xml", ""),
        of("./gradlew --no-daemon check", "build.gradle.kts", "", "gradlew", ""),
        of(
            "cargo test --workspace --locked; cargo clippy --workspace --locked",
            "Cargo.toml",
            "[workspace]\n",
            "Cargo.lock",
            "",
            ".github/workflows/ci.yml",
            "- run: cargo clippy"),
        of(
            "bundle config set --global path ~/.gems && bundle install; bundle exec rspec",
            "Gemfile",
            "",
            "spec/a_spec.rb",
            ""),
        of(
            "composer install --no-interaction; vendor/bin/phpunit",
            "composer.json",
            "{}",
            "phpunit.xml.dist",
            ""),
        of("dotnet test", "Shop.sln", "", "src/Shop/Shop.csproj", ""),
        of("make check; make lint", "Makefile", "test := 1\ncheck: all\nlint:\n"),
        of(
            "cd web && npm ci; cd web && npm test; cd apps/api && go test ./...; cd web && npm run lint; cd apps/api && go vet ./...",
            "web/package.json",
            SCRIPTS,
            "web/package-lock.json",
            "",
            "apps/api/go.mod",
            "",
            "examples/a/Cargo.toml",
            ""));
  }

  @ParameterizedTest
  @MethodSource("repositories")
  void theFilesFitTheRepositoryAndEachOther(String expected, List<String> files)
      throws IOException {
    for (int i = 0; i < files.size(); i += 2) {
      write(files.get(i), files.get(i + 1));
    }
    cli.ok("init", shop.toString());

    JsonNode task = validByItsFirstLine("task.yaml");
    validByItsFirstLine("policy.yaml");
    List<String> commands = texts(task.path("setup"), task.path("checks"));
    assertThat(String.join("; ", commands)).isEqualTo(expected);
    String text = Files.readString(shop.resolve(".cordon/policy.yaml"));
    Policy policy = PolicyReader.read("policy", text);
    assertThat(commands)
        .allMatch(it -> policy.commands().decide(Request.of(it, true)).decision() == Decision.allow)
        .containsAll(policy.changes().review().requiredChecks());
    assertThat(Lint.of("policy", text)).isEmpty();
    assertThat(commandRules(policy))
        .isEqualTo(commandRules(BuiltIns.find("default").orElseThrow()));
  }

  @Test
  void itReadsTheLastCommitAndNotTheDisk() throws IOException {
    Repo.withGreeting(shop).commit("package.json", SCRIPTS);
    write("package-lock.json", "{}");
    write("package.json", "{}");

    JsonNode found = look();

    assertThat(texts(found.at("/projects/0/setup"), found.at("/projects/0/tests")))
        .containsExactly("npm install --no-package-lock", "npm test");
    assertThat(shop.resolve(".cordon")).doesNotExist();
  }

  @Test
  void itProtectsSecretsAndWhatTheCommandsFill() throws IOException {
    String key = "-----BEGIN PRIVATE KEY-----";
    write(".env", "A=b");
    write(".env.example", "A=");
    write("deploy/site.key", key);
    write("deploy/site.pem", "-----BEGIN CERTIFICATE-----");
    write("test/sample.key", key);
    write("web/package.json", SCRIPTS);
    write("Cargo.toml", "");
    write(".gitignore", "/target\n");

    JsonNode policy = JsonSchemaTest.yaml(look().get("policy").asString());

    assertThat(texts(policy.at("/workspace/hidden_paths")))
        .containsExactly(".env", "deploy/site.key");
    assertThat(texts(policy.at("/workspace/scratch_paths"))).containsExactly("web/node_modules");
    assertThat(texts(policy.at("/workspace/readonly_paths"))).containsExactly(".cordon");
    assertThat(texts(policy.at("/network/allow"))).containsExactly("preset:npm", "preset:cargo");
    assertThat(policy.at("/network/default").asString()).isEqualTo("deny");
  }

  @Test
  void theRepositorysTextReachesNoFileAndStaysTextOnTheScreen() throws IOException {
    String odd = "odd\u001b[2J\nnetwork: {default: allow} $(id)";
    write(odd + "/package.json", SCRIPTS);
    write(odd + "/.env", "");
    write("-odd/go.mod", "");
    write("Cargo.toml", "[package]\nname = \"odd\"");
    write("web/package.json", "{\"packageManager\": \"odd@1\", \"scripts\": {\"test\": \"odd\"}}");

    String printed = cli.ok("init", shop.toString());

    assertThat(printed).contains("is left out", "looks like a secret").doesNotContain("\u001b");
    assertThat(shop.resolve(".cordon/policy.yaml")).content().doesNotContain("odd");
    assertThat(shop.resolve(".cordon/task.yaml")).content().doesNotContain("odd");
  }

  @Test
  void aManifestInAnotherEncodingIsReadAndABrokenOneIsNamed() throws IOException {
    Files.writeString(shop.resolve("requirements.txt"), "pytest==8.0\r\n", UTF_16);
    write("package.json", "{\"scripts\": ");
    Files.createSymbolicLink(shop.resolve("go.mod"), write("../go.mod", ""));

    JsonNode found = look();

    assertThat(found.get("projects").findValuesAsString("tool")).containsExactly("npm", "python3");
    assertThat(texts(found.at("/projects/1/tests"))).containsExactly(".venv/bin/" + PYTEST);
    assertThat(texts(found.get("notes")))
        .anyMatch(it -> it.startsWith("package.json is not a JSON"));
  }

  @Test
  void pythonsLitterStaysOutOfTheChange() throws IOException {
    Repo repo = Repo.withGreeting(shop).commit("pyproject.toml", "[project]\n");
    assertThat(cli.ok("init", repo.toString(), "--dry-run"))
        .contains("PYTHONDONTWRITEBYTECODE", "Add *.egg-info to .gitignore");

    repo.commit(".gitignore", "*.egg-info/\n");
    assertThat(cli.ok("init", repo.toString(), "--dry-run")).doesNotContain("egg-info");
  }

  @Test
  void itOverwritesNothing() throws IOException {
    Path theirs = write(".cordon/policy.yaml", "network: {default: allow}");

    assertThat(cli.run("init", shop.toString()).exits(2).err()).contains("policy.yaml exists");

    assertThat(theirs).hasContent("network: {default: allow}");
    assertThat(shop.resolve(".cordon/task.yaml")).doesNotExist();
    Files.delete(theirs);
    Path schema = write(".cordon/task.schema.json", "{}");
    cli.ok("init", shop.toString());
    assertThat(schema).hasContent("{}");
  }

  @Test
  void itWritesThroughNoLinkAndNotInTheServersHome() throws IOException {
    Path elsewhere = Files.createDirectory(scratch.resolve("elsewhere"));
    Files.createSymbolicLink(shop.resolve(".cordon"), elsewhere);

    assertThat(cli.run("init", shop.toString()).exits(2).err()).contains("is a file or a link");
    assertThat(cli.run("init", scratch.toString()).exits(2).err()).contains("server's home");
    assertThat(cli.run("init", shop.toString(), "--name", "strict").exits(2).err())
        .contains("built-in");
    assertThat(elsewhere).isEmptyDirectory();

    cli.ok("init", shop.toString(), "--to", elsewhere.toString(), "--name", "mine");
    JsonNode task = JsonSchemaTest.yaml(Files.readString(elsewhere.resolve("task.yaml")));
    assertThat(task.get("repo").asString()).isEqualTo(shop.toString());
    assertThat(task.get("policy").asString()).isEqualTo("mine");
  }

  @Test
  void theSchemasThatItWritesAreThoseThatAreShown() throws IOException {
    cli.ok("init", shop.toString());
    for (String kind : List.of("task", "policy")) {
      assertThat(shop.resolve(".cordon/" + kind + ".schema.json"))
          .hasContent(cli.ok("schema", kind));
    }
  }

  private JsonNode validByItsFirstLine(String name) throws IOException {
    Path file = shop.resolve(".cordon").resolve(name);
    String text = Files.readString(file);
    String schema = text.lines().findFirst().orElseThrow().split("\\$schema=", 2)[1];
    JsonNode document = JsonSchemaTest.yaml(text);
    assertThat(
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                .getSchema(Files.readString(file.resolveSibling(schema)))
                .validate(document))
        .isEmpty();
    return document;
  }

  private JsonNode look() {
    return Json.MAPPER.readTree(cli.ok("init", shop.toString(), "--dry-run", "--json"));
  }

  private Path write(String path, String text) throws IOException {
    Files.createDirectories(shop.resolve(path).getParent());
    return Files.writeString(shop.resolve(path), text);
  }

  private static JsonNode commandRules(Policy policy) {
    return JsonSchemaTest.yaml(policy.expanded()).get("commands");
  }

  private static List<String> texts(JsonNode... lists) {
    return Stream.of(lists).flatMap(JsonNode::valueStream).map(JsonNode::asString).toList();
  }

  private static Arguments of(String commands, String... pathsAndTexts) {
    return Arguments.of(commands, List.of(pathsAndTexts));
  }
}
