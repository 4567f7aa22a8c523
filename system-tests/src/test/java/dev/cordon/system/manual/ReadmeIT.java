package dev.cordon.system.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.json.Json;
import dev.cordon.platform.value.ShellWords;
import dev.cordon.system.agent.RealCli;
import dev.cordon.system.agent.ScriptedModel;
import dev.cordon.system.harness.Checkout;
import dev.cordon.system.harness.ClassArchive;
import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Repo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Types each line of the README's shell blocks, in order, as a newcomer with a project in {@code
 * ~/shop} does. Here {@code ./cordon} starts the jars under test, and does not build them again.
 */
class ReadmeIT {
  /** It is what runs this test. */
  private static final String TEST_COMMAND = "scripts/test";

  @TempDir Path home;
  private String registry;

  @Test
  void everyCommandWorksAndTheAgentsChangeReachesTheProject() throws IOException {
    List<String> lines =
        Page.README.blocks("sh").stream()
            .flatMap(String::lines)
            .map(line -> line.replaceFirst(" +# .*", ""))
            .toList();
    assertThat(lines).contains(TEST_COMMAND);
    assertThat(Checkout.ROOT.resolve(".ci/run")).content().contains(TEST_COMMAND);
    Repo shop = shopWithAFailingTest();
    layOutACheckout();

    try (ScriptedModel model = new ScriptedModel();
        PinnedRegistry packages = new PinnedRegistry()) {
      registry = packages.url();
      model.scriptFor(
          "Make the date tests pass.",
          RealCli.claude.shell("echo UTC > zone.txt"),
          new ScriptedModel.Say("The zone is UTC now."));
      Files.writeString(
          Files.createDirectory(home.resolve(".cordon")).resolve("config.yaml"),
          "agents: {claude: {base_url: '" + model.url() + "'}}");
      try {
        for (String line : lines) {
          if (!line.equals(TEST_COMMAND)) {
            type(line);
          }
          if (line.startsWith("./cordon apply")) {
            shop.commit("zone.txt", Files.readString(shop.folder().resolve("zone.txt")));
          }
        }
      } finally {
        type("./cordon down");
      }
    }

    assertThat(shop.folder().resolve("zone.txt")).hasContent("UTC");
  }

  /** RUN is the newest run, and what a command reads is the model's key. */
  private String type(String line) {
    String text =
        line.contains("RUN")
            ? line.replace(
                "RUN",
                Json.MAPPER.readTree(type("./cordon ls --json")).at("/items/0/id").asString())
            : line;
    return Programs.run(
        home.resolve("cordon"),
        "env",
        "--unset=CORDON_URL",
        "HOME=" + home,
        "CORDON_HOME=" + home.resolve(".cordon"),
        "CORDON_JAVA_OPTIONS=-XX:TieredStopAtLevel=1 " + ClassArchive.option(Checkout.SERVER_JAR),
        "npm_config_registry=" + registry,
        "npm_config_noproxy=127.0.0.1",
        "bash",
        "-ec",
        "{ " + text + "\n} <<< " + ScriptedModel.KEY);
  }

  private Repo shopWithAFailingTest() throws IOException {
    return Repo.withGreeting(home.resolve("shop"))
        .commit("zone.txt", "local\n")
        .commit("package.json", "{\"scripts\": {\"test\": \"grep UTC zone.txt\"}}\n");
  }

  private void layOutACheckout() throws IOException {
    Path checkout = Files.createDirectory(home.resolve("cordon"));
    Files.createSymbolicLink(checkout.resolve("examples"), Checkout.ROOT.resolve("examples"));
    String client = ShellWords.command(Checkout.java("-jar", Checkout.CLI_JAR.toString()));
    Files.setPosixFilePermissions(
        Files.writeString(checkout.resolve("cordon"), "#!/bin/sh\nexec " + client + " \"$@\"\n"),
        PosixFilePermissions.fromString("rwx------"));
  }
}
