package dev.cordon.system.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Checkout;
import dev.cordon.system.harness.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive and the package, packed from the jars that are being tested. */
class ReleaseIT {
  @TempDir static Path folder;

  @BeforeAll
  static void packAndUnpack() throws IOException {
    Files.setAttribute(folder, "unix:mode", 0755);
    Programs.run(
        folder,
        "env",
        "SOURCE_DATE_EPOCH=1800000000",
        "MAINTAINER=Tests <tests@example.com>",
        Checkout.ROOT + "/deploy/package/pack",
        ".");
    sh("mkdir -m 755 'a b' && tar -xp -C 'a b' --strip-components=1 -f cordon-*.tar.gz");
  }

  /** The installation moves once the server is up, which to the server is what an upgrade does. */
  @Test
  void anOrdinaryUserTakesTheExampleToDeliveryAcrossAnUpgrade() throws IOException {
    Files.setAttribute(Files.createDirectory(folder.resolve("home")), "unix:mode", 0777);
    Path check =
        Files.copy(
            Checkout.ROOT.resolve("scripts/check-install"),
            folder.resolve("check-install"),
            StandardCopyOption.COPY_ATTRIBUTES);
    Files.setAttribute(check, "unix:mode", 0755);
    sh("cp -al 'a b' old");
    String cordon = folder + "/a b/bin/cordon";

    try {
      assertThat(asUser(folder + "/old/bin/cordon", "up", "--detach", "--port", "0"))
          .startsWith("url");
      sh("rm -r old");

      assertThat(asUser(check.toString(), "--example", cordon, folder + "/a b/examples")).isEmpty();
    } finally {
      if (Files.exists(folder.resolve("home/.cordon/server.json"))) {
        asUser(cordon, "down");
      }
    }
  }

  @Test
  void thePackageHoldsWhatTheArchiveDoesAndBothMatchTheirSums() {
    sh("sha256sum --check SHA256SUMS && dpkg-deb --extract cordon_*.deb deb");

    assertThat(sh("diff -r 'a b' deb/usr/share/cordon || true").lines())
        .containsExactly("Only in a b/bin: cordon.cmd", "Only in a b: man");
    assertThat(sh("CORDON_CACHE= deb/usr/bin/cordon --version"))
        .isEqualTo("cordon " + sh("dpkg-deb --field cordon_*.deb Version"));
  }

  @Test
  void bashCompletesByAskingTheCommand() {
    assertThat(
            sh(
                """
                export CORDON_CACHE=
                eval "$('a b/bin/cordon' completion bash)"
                COMP_LINE='cordon run --deliver=p x' COMP_POINT=22
                _cordon 'a b/bin/cordon'
                echo "${COMPREPLY[@]}"
                """))
        .isEqualTo("patch pull_request");
  }

  private static String sh(String text) {
    return Programs.run(folder, "bash", "-ec", text);
  }

  private static String asUser(String... arguments) {
    List<String> command = new ArrayList<>();
    if (sh("id -u").equals("0")) {
      command.addAll(List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
    }
    command.addAll(
        List.of(
            "env",
            "-i",
            "PATH=/usr/bin:/bin",
            "HOME=" + folder.resolve("home"),
            "JAVA_HOME=" + System.getProperty("java.home"),
            "CORDON_CACHE=",
            "CORDON_JAVA_OPTIONS=-XX:TieredStopAtLevel=1"));
    command.addAll(List.of(arguments));
    return Programs.run(folder, command.toArray(String[]::new));
  }
}
