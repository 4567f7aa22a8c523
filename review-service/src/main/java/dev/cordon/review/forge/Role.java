package dev.cordon.review.forge;

import java.util.Optional;
import java.util.stream.Stream;

/** What someone may do in a project, weakest first. Each has GitHub's name and GitLab's. */
public enum Role {
  NONE("none", "guest", 0),
  TRIAGE("triage", "reporter", 20),
  WRITE("write", "developer", 30),
  MAINTAIN("maintain", "maintainer", 40),
  ADMIN("admin", "owner", 50);

  private final String onGitHub;
  private final String onGitLab;
  private final int accessLevel;

  Role(String onGitHub, String onGitLab, int accessLevel) {
    this.onGitHub = onGitHub;
    this.onGitLab = onGitLab;
    this.accessLevel = accessLevel;
  }

  /** A role that is granted, by either of its names. */
  public static Optional<Role> named(String name) {
    return Stream.of(values())
        .filter(role -> role != NONE && (role.onGitHub.equals(name) || role.onGitLab.equals(name)))
        .findFirst();
  }

  static Role atLevel(int level) {
    return Stream.of(values()).filter(it -> it.accessLevel <= level).reduce(NONE, (a, b) -> b);
  }

  public boolean includes(Role other) {
    return accessLevel >= other.accessLevel;
  }
}
