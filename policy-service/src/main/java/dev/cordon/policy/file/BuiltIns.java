package dev.cordon.policy.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The policies that come with Cordon. */
public final class BuiltIns {
  /** The policy of a task that names none. */
  public static final String DEFAULT = "default";

  /** Likewise for a task with a template, as an SDK's sandbox is. */
  public static final String SANDBOX = "sandbox";

  public static final List<String> NAMES = List.of(DEFAULT, "docs-only", SANDBOX, "strict");

  private static final Map<String, Policy> READ = new ConcurrentHashMap<>();

  private BuiltIns() {}

  public static Optional<Policy> find(String name) {
    return source(name)
        .map(text -> READ.computeIfAbsent(name, unused -> PolicyReader.read(name, text)));
  }

  /** The policy as it is written, comments and all. */
  public static Optional<String> source(String name) {
    return NAMES.contains(name)
        ? Optional.of(resource("policies/" + name + ".yaml"))
        : Optional.empty();
  }

  static String resource(String path) {
    try (InputStream in = BuiltIns.class.getResourceAsStream("/dev/cordon/policy/" + path)) {
      return new String(Objects.requireNonNull(in, path).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
