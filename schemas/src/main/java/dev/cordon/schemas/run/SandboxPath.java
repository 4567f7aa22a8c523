package dev.cordon.schemas.run;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/** An absolute path as the sandbox sees it, with no {@code .}, {@code ..} or empty part. */
public record SandboxPath(String value) {
  /** The folder that holds the checkout and its references. */
  public static final SandboxPath WORKSPACE = new SandboxPath("/workspace");

  /** The checkout. */
  public static final SandboxPath PROJECT = new SandboxPath("/workspace/project");

  /** The home. */
  public static final SandboxPath HOME = new SandboxPath("/home/sandbox");

  /** The same folder, where programs written for other sandboxes expect it. */
  public static final SandboxPath USER_HOME = new SandboxPath("/home/user");

  public SandboxPath {
    if (!value.equals(normalize(value))) {
      throw new IllegalArgumentException("not an absolute path in its shortest form");
    }
  }

  /** Reads a path as people write it: absolute, or relative to the checkout. */
  public static SandboxPath of(String written) {
    return new SandboxPath(
        normalize(written.startsWith("/") ? written : PROJECT.value + "/" + written));
  }

  /** Reads a path as the SDKs do: absolute, or from the home, with or without {@code ~}. */
  public static SandboxPath fromHome(String written) {
    return USER_HOME.resolve(written);
  }

  /** Reads a path as a shell in this folder would. */
  public SandboxPath resolve(String written) {
    if (written.equals("~") || written.startsWith("~/")) {
      return of(USER_HOME.value + written.substring(1));
    }
    return of(written.startsWith("/") ? written : value + "/" + written);
  }

  /** The last part, which the root lacks. */
  public String name() {
    return value.substring(value.lastIndexOf('/') + 1);
  }

  /** The path relative to a folder, which for that folder itself is empty. */
  public Optional<String> below(SandboxPath folder) {
    return folder.contains(this)
        ? Optional.of(value.substring(folder.value.length()).replaceFirst("^/", ""))
        : Optional.empty();
  }

  /** The path relative to the home, by either of its names. */
  public Optional<String> inHome() {
    return below(HOME).or(() -> below(USER_HOME));
  }

  /** Whether {@code other} is this path or lies under it. */
  public boolean contains(SandboxPath other) {
    return value.equals("/") || other.value.equals(value) || other.value.startsWith(value + "/");
  }

  /** The path relative to the checkout, which for the checkout itself is empty. */
  public Optional<String> inProject() {
    return below(PROJECT);
  }

  @Override
  public String toString() {
    return value;
  }

  private static String normalize(String path) {
    if (path.indexOf('\0') >= 0) {
      throw new IllegalArgumentException("a path cannot hold a NUL character");
    }
    Deque<String> parts = new ArrayDeque<>();
    for (String part : path.split("/", -1)) {
      switch (part) {
        case "", "." -> {}
        case ".." -> parts.pollLast();
        default -> parts.addLast(part);
      }
    }
    return "/" + String.join("/", parts);
  }
}
