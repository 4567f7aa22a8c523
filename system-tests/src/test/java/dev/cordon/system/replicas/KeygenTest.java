package dev.cordon.system.replicas;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.evidence.attest.Keyring;
import dev.cordon.system.harness.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeygenTest {
  private final Path file;
  private final Cli cli;

  KeygenTest(@TempDir Path folder) {
    file = folder.resolve("evidence.json");
    cli = new Cli(Map.of("CORDON_HOME", folder.resolve("home").toString()));
  }

  @Test
  void makesAPrivateFileThatItOnlyEverAddsTo() throws IOException {
    assertThat(keygen("--next").exits(2).err()).contains("there is no signing key");
    String said = keygen().exits(0).out();
    String first = keys().get(0).publicKey().id();
    assertThat(said).contains(first);

    assertThat(keygen().exits(2).err()).contains("exists");
    keygen("--next").exits(0);

    assertThat(keys()).hasSize(2).allMatch(key -> key.signer().isPresent());
    assertThat(keys().get(0).publicKey().id()).isEqualTo(first);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  @Test
  void goesOnFromThePublicKeysOfALostFile() throws IOException {
    keygen().exits(0);
    String lost = keys().get(0).publicKey().pem();
    Path pem = Files.writeString(file.resolveSibling("keys.pem"), lost);
    Files.delete(file);

    keygen("--after=" + pem).exits(0);

    assertThat(keys().get(0).publicKey().pem()).isEqualTo(lost);
    assertThat(keys()).extracting(key -> key.signer().isPresent()).containsExactly(false, true);
  }

  private Cli.Printed keygen() {
    return cli.run("evidence", "keygen", file.toString());
  }

  private Cli.Printed keygen(String option) {
    return cli.run("evidence", "keygen", file.toString(), option);
  }

  private List<Keyring.Key> keys() throws IOException {
    return Keyring.given(file).keys();
  }
}
