package dev.cordon.platform.config;

import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * The home's {@code config.yaml}. It is read at each use, so a change needs no restart. What is
 * wrong in it is an {@link InputError} with its line.
 */
public record ConfigFile(Path home) {
  static final String NAME = "config.yaml";
  private static final int VERSION = 1;
  private static final String[] SECTIONS = {
    "agents",
    "forges",
    "git",
    "kafka",
    "network",
    "notifications",
    "packages",
    "quotas",
    "repositories",
    "retention",
    "secrets",
    "sign_in",
    "trackers",
    "version"
  };
  private static final Value NOTHING = Document.parse(NAME, "{}");

  /** What is under a key at the top; an empty mapping if there is no such key, or no file. */
  public Value section(String name) throws IOException {
    if (!Files.exists(home.resolve(NAME))) {
      return NOTHING;
    }
    byte[] bytes = Files.readAllBytes(home.resolve(NAME));
    if (Document.decode(NAME, bytes).replaceAll("(?m)#.*$|^(?:---|\\.\\.\\.)", "").isBlank()) {
      return NOTHING;
    }
    // A misspelt section would leave its defaults in force, such as a provider's own address.
    Mapping sections = Document.parse(NAME, bytes).requireVersion(VERSION).mapping(SECTIONS);
    return sections.get(name).filter(section -> !section.isEmpty()).orElse(NOTHING);
  }

  /** The entries of a section whose keys are names of the user's choice, in the order written. */
  public Map<String, Value> named(String section) throws IOException {
    Map<String, Value> entries = section(section).entries();
    entries.forEach(
        (key, entry) -> {
          if (!RunId.isValid(key)) {
            throw entry.error(InputError.quote(key) + " cannot be a name; use " + RunId.RULE);
          }
        });
    return entries;
  }

  /** A path from the home, or with {@code ~/} from the user's. */
  public Path file(Value name) {
    try {
      return name.text().startsWith("~/")
          ? Path.of(System.getProperty("user.home"), name.text().substring(2))
          : home.resolve(name.text());
    } catch (InvalidPathException e) {
      throw name.error(name.label() + " is not a file's name");
    }
  }

  public SecretFile secret(Value name) {
    return new SecretFile(file(name), name.error("").line(), name.label());
  }

  /** A server's address, without the slash at its end. */
  public static URI root(Value url) {
    return httpUrl(url.text().strip().replaceFirst("/+$", ""))
        .filter(it -> it.getRawQuery() == null && it.getRawFragment() == null)
        .orElseThrow(
            () -> url.error(url.label() + " must be an HTTP(S) URL with no credential or query"));
  }

  /** Text that is an HTTP or HTTPS URL with no login in it. */
  public static Optional<URI> httpUrl(String text) {
    try {
      return Optional.of(new URI(text))
          .filter(url -> "https".equals(url.getScheme()) || "http".equals(url.getScheme()))
          .filter(url -> url.getHost() != null && url.getRawUserInfo() == null);
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }
}
