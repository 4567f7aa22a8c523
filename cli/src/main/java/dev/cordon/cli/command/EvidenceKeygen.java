package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.evidence.attest.KeyFile;
import dev.cordon.evidence.attest.Keyring;
import dev.cordon.evidence.attest.PublicKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "keygen",
    description = "Make the key file that every replica of a team's evidence service is given.")
final class EvidenceKeygen implements Action {
  @Parameters(paramLabel = "FILE", description = "The key file.")
  String file = "";

  @Option(names = "--next", description = "Add the key for the next rotation to the file.")
  boolean next;

  @Option(
      names = "--prune",
      description = "Destroy the private half of each key that the server has retired.")
  boolean prune;

  @Option(
      names = "--after",
      paramLabel = "PEM",
      description = "In place of a lost file: its public keys, as 'evidence keys' printed them.")
  @Nullable String after;

  @Override
  public int run(Session session) {
    if (Stream.of(next, prune, after != null).filter(given -> given).count() > 1) {
      throw Problem.badInput("usage", "give only one of --next, --prune and --after");
    }
    List<PublicKey> lost = after == null ? List.of() : publicKeys(after);
    Path path = Path.of(file).toAbsolutePath();
    try {
      if (!next && !prune && !Keyring.create(path, lost, Instant.now())) {
        throw Problem.badInput("file_exists", file + " exists; --next adds a key to it");
      }
      Keyring keys = Keyring.given(path);
      if (next) {
        keys.addKey(Instant.now());
      } else if (prune) {
        keys.destroy(retired(session));
      }
      String id = keys.keys().get(keys.keys().size() - 1).publicKey().id();
      session.screen().line("The newest key in " + file + " is " + id + ".");
      session.screen().line("Give the file to every replica of the evidence service.");
      if (next) {
        session.screen().line("Then 'cordon evidence keys --rotate' puts the key to use.");
      }
      session.answer(Json.object().with("file", path.toString()).with("id", id));
      return 0;
    } catch (IOException e) {
      throw Problem.file("cannot use " + file, e);
    }
  }

  private static List<PublicKey> publicKeys(String pem) {
    try {
      return KeyFile.read(pem, Files.readAllBytes(Path.of(pem)));
    } catch (IOException e) {
      throw Problem.file("cannot read " + pem, e);
    }
  }

  private static List<String> retired(Session session) {
    return session.api().get("/v1/evidence/keys").list("items").stream()
        .filter(key -> key.has("retired_at"))
        .map(key -> key.text("id"))
        .toList();
  }
}
