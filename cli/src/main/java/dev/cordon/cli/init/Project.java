package dev.cordon.cli.init;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What one package manager builds in one folder. Its commands run from the top of the checkout. */
public final class Project {
  final Folder folder;
  final List<String> setup = new ArrayList<>();
  final List<String> tests = new ArrayList<>();
  final List<String> linters = new ArrayList<>();

  /** The folders that its commands fill, from its own folder. */
  final List<String> outputs = new ArrayList<>();

  /** Lines for the task's {@code env}. */
  final List<String> variables = new ArrayList<>();

  /** Folders that its commands fill, whose names only a pattern can give. */
  final List<String> litter = new ArrayList<>();

  final List<String> reports = new ArrayList<>();
  final List<String> programFolders = new ArrayList<>();

  /** The network preset for its registry. */
  Optional<String> preset = Optional.empty();

  /** Whether it downloads from a host that no preset covers. */
  boolean needsOtherHosts;

  private final String tool;
  private final String sign;

  /**
   * @param tool the program that a node needs for it
   * @param sign the file that gives it away
   */
  Project(Folder folder, String tool, String sign) {
    this.folder = folder;
    this.tool = tool;
    this.sign = folder.path(sign);
  }

  String tool() {
    return tool;
  }

  String sign() {
    return sign;
  }

  /** A registry with a preset. Where nothing is locked, the policy asks about its packages. */
  Project from(String registry, boolean locked) {
    preset = Optional.of(registry);
    if (!locked) {
      folder.note("No lockfile goes with " + sign + ", so each run asks once about its packages.");
    }
    return this;
  }

  Project fromOtherHosts(String what) {
    needsOtherHosts = true;
    folder.note(
        "No preset covers "
            + what
            + ", so the policy asks about each new host. Add those that you approve to network.allow.");
    return this;
  }

  Project install(String command) {
    setup.add(here(command));
    return this;
  }

  Project test(String command) {
    tests.add(here(command));
    return this;
  }

  Project lint(String command) {
    linters.add(here(command));
    return this;
  }

  Project fills(String name) {
    outputs.add(name);
    return this;
  }

  private String here(String command) {
    return folder.prefix().isEmpty()
        ? command
        : "cd " + folder.prefix().replaceFirst("/$", "") + " && " + command;
  }
}
