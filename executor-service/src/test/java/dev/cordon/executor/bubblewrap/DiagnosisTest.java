package dev.cordon.executor.bubblewrap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.executor.sandbox.Probe;
import dev.cordon.executor.sandbox.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiagnosisTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "kernel/apparmor_restrict_unprivileged_userns, 1, setting up uid map: Permission denied, apparmor_parser",
    "kernel/apparmor_restrict_unprivileged_userns, 1, loopback: Failed RTM_NEWADDR, apparmor_parser",
    "kernel/apparmor_restrict_unprivileged_userns, 1, execvp /.cordon/guest: Permission denied, noexec",
    "kernel/unprivileged_userns_clone, 0, No permissions to create new namespace, unprivileged_userns_clone=1",
    "user/max_user_namespaces, 0, Creating new namespace failed, max_user_namespaces=",
    "user/max_user_namespaces, 100, Creating new namespace failed, privileged container"
  })
  void eachCauseHasItsOwnFix(String setting, String value, String said, String fix)
      throws IOException {
    Files.createDirectories(folder.resolve(setting).getParent());
    Files.writeString(folder.resolve(setting), value + "\n");
    Problem problem = Diagnosis.of(said, folder);
    assertThat(problem.why()).contains(said);
    assertThat(problem.fix()).contains(fix);
  }

  @Test
  void aMissingBubblewrapIsNamed() {
    assertThat(new Bubblewrap(folder, Map.of("PATH", folder.toString())).probe())
        .isInstanceOfSatisfying(
            Probe.Unavailable.class,
            probe -> assertThat(probe.problem().fix()).contains("apt-get install bubblewrap"));
  }

  @Test
  void aBubblewrapThatFailsIsQuoted() throws IOException {
    Path bwrap =
        Files.writeString(
            folder.resolve("bwrap"), "#!/bin/sh\necho 'bwrap: out of sorts' >&2\nexit 1\n");
    Files.setPosixFilePermissions(bwrap, PosixFilePermissions.fromString("rwx------"));
    assertThat(new Bubblewrap(folder.resolve("home"), Map.of("PATH", folder.toString())).probe())
        .isInstanceOfSatisfying(
            Probe.Unavailable.class,
            probe -> assertThat(probe.problem().why()).contains("out of sorts"));
  }
}
