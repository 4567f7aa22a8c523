package dev.cordon.evidence.attest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.platform.document.InputError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeysTest {
  private static final byte[] BODY = "{}".getBytes(UTF_8);

  @TempDir Path folder;

  @Test
  void aSignatureDoesNotCarryOverToAnotherType() throws IOException {
    Keyring.Key key = key();
    Envelope signed = Envelope.sign("one", BODY, key.signer().orElseThrow());

    assertThat(
            new Envelope("two", signed.payload(), signed.signatures())
                .signerAmong(List.of(key.publicKey())))
        .isEmpty();
  }

  @Test
  void aDamagedKeyringIsNeitherReplacedNorQuoted() throws IOException {
    Files.writeString(folder.resolve("keys.json"), "{\"version\": 1, \"keys\": [private");

    assertThatThrownBy(this::key)
        .hasMessageContaining("backup")
        .hasMessageNotContaining("private")
        .hasNoCause();
  }

  @Test
  void aLaterVersionsKeyringIsNotTakenForDamaged() throws IOException {
    Files.writeString(folder.resolve("keys.json"), "{\"version\": 2, \"keys\": \"elsewhere\"}");

    assertThatThrownBy(this::key).hasMessageContaining("use a newer Cordon");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", " ", "\\n", "\n    "})
  void aKeyFileReadsTheSameWithAnyLineEnds(String end) throws IOException {
    PublicKey key = key().publicKey();
    String text = key.pem() + "Retired: 2031-01-01T00:00:00Z\n" + key.pem();

    assertThat(KeyFile.read("keys.pem", text.replace("\n", end).getBytes(UTF_8)))
        .containsExactly(
            new PublicKey(key.encoded(), Optional.empty(), Optional.empty()),
            new PublicKey(
                key.encoded(),
                Optional.empty(),
                Optional.of(Instant.parse("2031-01-01T00:00:00Z"))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{}                                                        | no public key",
        "-----BEGIN CERTIFICATE-----;AAAA;-----END CERTIFICATE----- | not a PUBLIC KEY",
        "-----BEGIN PUBLIC KEY-----;AAAA;-----END PUBLIC KEY-----  | not an Ed25519",
        "-----BEGIN PUBLIC KEY-----;MCow                           | cut short",
        ";Retired: last May;KEY                                    | keys.pem:2: a date",
        "KEY;Retired: 2031-01-01T00:00:00Z                         | before it"
      })
  void aFileThatIsNoKeyFileSaysWhy(String lines, String problem) throws IOException {
    String text =
        lines
            .replace(";KEY", ";%s")
            .replaceFirst("^KEY", "%s")
            .replace(';', '\n')
            .replace("%s", key().publicKey().pem());

    assertThatThrownBy(() -> KeyFile.read("keys.pem", text.getBytes(UTF_8)))
        .isInstanceOf(InputError.class)
        .hasMessageContaining(problem);
  }

  private Keyring.Key key() throws IOException {
    return Keyring.own(folder.resolve("keys.json"), Instant.EPOCH).keys().get(0);
  }
}
