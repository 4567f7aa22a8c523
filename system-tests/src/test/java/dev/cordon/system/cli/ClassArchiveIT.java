package dev.cordon.system.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Checkout;
import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Wait;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassArchiveIT {
  @TempDir Path cache;

  @Test
  void theFirstCommandLeavesAnArchiveFromWhichTheNextLoadsItsClasses() {
    Path folder = cache.resolve("installation");
    Path archive = folder.resolve("cli.jsa");

    assertThat(version("-Dcordon.archives=" + folder)).startsWith("cordon ").hasLineCount(1);
    Wait.until(
        "the archive is made, and nothing else is left",
        () -> Files.exists(archive) && folder.toFile().list().length == 2);

    assertThat(version("-Xshare:on", "-XX:SharedArchiveFile=" + archive, "-Xlog:class+load"))
        .contains("dev.cordon.cli.command.Exec source: shared objects file")
        .contains("picocli.CommandLine source: shared objects file");
  }

  private String version(String... options) {
    List<String> command = Checkout.java(options);
    command.addAll(List.of("-jar", Checkout.CLI_JAR.toString(), "--version"));
    return Programs.run(cache, command.toArray(String[]::new));
  }
}
