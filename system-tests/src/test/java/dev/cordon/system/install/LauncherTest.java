package dev.cordon.system.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Checkout;
import dev.cordon.system.harness.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code bin/cordon} gives to Java, as seen by a Java that prints its arguments. */
class LauncherTest {
  private Path folder;

  @BeforeEach
  void install(@TempDir Path temporary) throws IOException {
    folder = temporary.toRealPath();
    Files.copy(
        Checkout.ROOT.resolve("deploy/bin/cordon"),
        Files.createDirectories(folder.resolve("a b/bin")).resolve("cordon"),
        StandardCopyOption.COPY_ATTRIBUTES);
    Files.createFile(Files.createDirectory(folder.resolve("a b/jars")).resolve("cordon-cli.jar"));
    Path java = Files.createDirectories(folder.resolve("j k/bin")).resolve("java");
    Files.writeString(java, "#!/bin/sh\nprintf '%s\\n' \"$@\"\n");
    Files.setAttribute(java, "unix:mode", 0755);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sh", "bash --posix"})
  void itFindsItsJarsThroughLinksAndPassesEachWordOn(String shell) throws IOException {
    Files.createSymbolicLink(folder.resolve("bin"), Path.of("a b/bin"));
    Files.createSymbolicLink(folder.resolve("first"), Path.of("bin/cordon"));
    Files.createSymbolicLink(folder.resolve("second"), folder.resolve("first"));

    assertThat(launch(shell + " ./second exec '' '*' 'x  y'"))
        .contains("-Dcordon.name=./second", "-Dcordon.terminals=")
        .endsWith("-jar", folder + "/a b/jars/cordon-cli.jar", "exec", "", "*", "x  y", "exit 0");
  }

  @Test
  void itTellsOfEachStreamWhetherItIsATerminal() {
    assertThat(launch("script -qec 'a*/bin/cordon </dev/null' /dev/null"))
        .contains("-Dcordon.terminals=12");
  }

  @ParameterizedTest
  @CsvSource({"1.8.0_402, 1", "9, 1", "11.0.22, 1", "16, 1", "17, 0", "25.0.3, 0", "100, 0"})
  void aJavaBefore17IsRefused(String version, int exitCode) throws IOException {
    Files.writeString(folder.resolve("j k/release"), "JAVA_VERSION=\"" + version + "\"\n");

    assertThat(launch("a*/bin/cordon ls")).endsWith("exit " + exitCode);
  }

  @Test
  void itsOwnErrorIsJsonToo() {
    assertThat(launch("JAVA_HOME='/no\"ne' a*/bin/cordon ls --json"))
        .containsExactly(
            "{\"error\": {\"cause\": \"launcher\", \"message\": \"Cordon needs Java 17 or later, and /no\\\"ne/bin/java was not found\"}}",
            "exit 1");
  }

  @Test
  void classArchivesHaveAFolderForEachInstallationOrNone() {
    assertThat(launch("CORDON_CACHE=/cache a*/bin/cordon"))
        .contains("-Dcordon.archives=/cache/" + (folder + "/a b").replace('/', '%'));
    assertThat(launch("CORDON_CACHE= a*/bin/cordon")).noneMatch(it -> it.contains("archives"));
  }

  private List<String> launch(String text) {
    return Programs.run(
            folder,
            "env",
            "JAVA_HOME=" + folder.resolve("j k"),
            "SHELL=/bin/sh",
            "sh",
            "-c",
            text + "; echo exit $?")
        .lines()
        .toList();
  }
}
