package dev.cordon.platform.git.remote;

import dev.cordon.platform.config.ConfigFile;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.value.RunFailure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The {@code git} section of {@code config.yaml}. A node asks only for {@code read} and the review
 * service only for {@code write}, so neither opens the other's files.
 */
public final class GitConfig {
  private GitConfig() {}

  /** The entries of one list, or none if there is no such file or list. */
  static List<Access> load(Path home, String list) {
    try {
      return read(new ConfigFile(home), list);
    } catch (IOException e) {
      throw new RunFailure("bad_config", "The server's config.yaml cannot be read.", e);
    } catch (InputError e) {
      throw new RunFailure("bad_config", String.valueOf(e.getMessage()), e);
    }
  }

  /** Reads both lists for their mistakes, and opens none of their files. */
  public static void check(ConfigFile config) throws IOException {
    read(config, "read");
    read(config, "write");
  }

  private static List<Access> read(ConfigFile config, String list) throws IOException {
    return config.section("git").mapping("read", "write").list(list).stream()
        .map(entry -> access(config, entry))
        .toList();
  }

  private static Access access(ConfigFile config, Value value) {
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
    Function<String, Optional<Path>> file = key -> entry.get(key).map(config::file);
    return new Access(
        scope,
        entry.get("username").map(Value::text).orElse(ssh ? "git" : "x-access-token"),
        file.apply("token_file").map(Access::tokenIn),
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
}
