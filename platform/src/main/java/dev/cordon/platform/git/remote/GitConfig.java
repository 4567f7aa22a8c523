package dev.cordon.platform.git.remote;

import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.value.RunFailure;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The {@code git} section of {@code config.yaml}. A node asks only for {@code read} and the review
 * service only for {@code write}, so neither opens the other's files.
 */
final class GitConfig {
  private static final String FILE = "config.yaml";

  private GitConfig() {}

  /** The entries of one list, or none if there is no such file or list. */
  static List<Access> load(Path home, String list) {
    Path file = home.resolve(FILE);
    if (!Files.exists(file)) {
      return List.of();
    }
    try {
      Value document = Document.parse(FILE, Access.read(file));
      Value git = document.isEmpty() ? null : document.entries().get("git");
      if (git == null || git.isNull()) {
        return List.of();
      }
      return git.mapping("read", "write").list(list).stream()
          .map(entry -> access(home, entry))
          .toList();
    } catch (InputError e) {
      throw new RunFailure("invalid_config", String.valueOf(e.getMessage()), e);
    }
  }

  private static Access access(Path home, Value value) {
    Mapping entry =
        value.mapping("url", "username", "token_file", "ca_file", "key_file", "known_hosts_file");
    Remote scope = scope(entry.require("url"));
    boolean ssh = scope.protocol() == Remote.Protocol.SSH;
    for (String key : ssh ? List.of("token_file") : List.of("key_file", "known_hosts_file")) {
      if (entry.get(key).isPresent()) {
        throw entry.require(key).error("'" + key + "' is not for " + scope.protocol() + " URLs");
      }
    }
    if (ssh) {
      entry.require("key_file");
      entry.require("known_hosts_file");
    }
    Function<String, Optional<Path>> file = key -> entry.get(key).map(name -> fileOf(home, name));
    return new Access(
        scope,
        entry.get("username").map(Value::text).orElse(ssh ? "git" : "x-access-token"),
        file.apply("token_file"),
        file.apply("ca_file"),
        file.apply("key_file"),
        file.apply("known_hosts_file"));
  }

  private static Remote scope(Value url) {
    String text = url.text();
    return Remote.tryParse(text.endsWith("/") ? text : text + "/")
        .filter(scope -> !scope.isLocal() && !text.matches("(?is)http.*[@?].*"))
        .orElseThrow(() -> url.error("'url' must be an HTTPS or SSH URL with no credential in it"));
  }

  private static Path fileOf(Path home, Value name) {
    try {
      return name.text().startsWith("~/")
          ? Path.of(System.getProperty("user.home"), name.text().substring(2))
          : home.resolve(name.text());
    } catch (InvalidPathException e) {
      throw name.error(name.label() + " is not a file's name");
    }
  }
}
