package dev.cordon.cli.command;

import dev.cordon.evidence.attest.KeyFile;
import dev.cordon.evidence.attest.PublicKey;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The option that names the public keys to check signatures with. */
final class TrustedKeys {
  @Option(
      names = "--key",
      paramLabel = "PEM",
      required = true,
      description =
          "A file of public keys, as 'cordon evidence keys' prints them. May be repeated.")
  List<String> files = new ArrayList<>();

  List<PublicKey> read() {
    return files.stream()
        .flatMap(file -> KeyFile.read(file, UserFiles.document(file)).stream())
        .toList();
  }
}
