package dev.cordon.platform.value;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/** An absolute path as the sandbox sees it, with no {@code .}, {@code ..} or empty part. */
public record SandboxPath(String value) {
  /** The folder that holds the checkout and its references. */
  public static final SandboxPath WORKSPACE = new SandboxPath("/workspace");

  /** The checkout. */
  public static final SandboxPath PROJECT = new SandboxPath("/workspace/project");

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

  /** Whether {@code other} is this path or lies under it. */
  public boolean contains(SandboxPath other) {
    return value.equals("/") || other.value.equals(value) || other.value.startsWith(value + "/");
  }

  /** The path relative to the checkout, which for the checkout itself is empty. */
  public Optional<String> inProject() {
    return PROJECT.contains(this)
        ? Optional.of(value.substring(Math.min(value.length(), PROJECT.value.length() + 1)))
        : Optional.empty();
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
