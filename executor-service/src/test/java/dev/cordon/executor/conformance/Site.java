package dev.cordon.executor.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.executor.layout.StateFolder;
import dev.cordon.executor.limits.Cgroup;
import dev.cordon.executor.sandbox.Runtime;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.executor.sandbox.SandboxSpec;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** One test's Cordon home, as awkward as a real one may be: private, long, and with spaces. */
final class Site {
  final Path root;
  final Path home;
  final Path state;
  final Path workspace;
  final Path project;
  final Runtime runtime;
  private final Optional<String> image;
  private final List<Sandbox> sandboxes = new ArrayList<>();
  private final Set<Path> states = new HashSet<>();

  Site(Function<Path, Runtime> runtimes, Optional<String> image) throws IOException {
    this.image = image;
    root = Files.createTempDirectory("cordon-test-");
    home = root.resolve("a home, with spaces: " + "long".repeat(25));
    state = home.resolve("state");
    workspace = home.resolve("workspace");
    project = Files.createDirectories(workspace.resolve("project"));
    runtime = runtimes.apply(home);
  }

  SandboxSpec.Builder spec() {
    return spec(state, workspace);
  }

  /** For a second run on the same node. */
  SandboxSpec.Builder neighbour() throws IOException {
    return spec(
        home.resolve("other-state"),
        Files.createDirectories(home.resolve("other/project")).getParent());
  }

  Sandbox start() throws IOException {
    return start(spec());
  }

  Sandbox start(SandboxSpec.Builder spec) throws IOException {
    Sandbox sandbox = runtime.start(spec.build());
    sandboxes.add(sandbox);
    return sandbox;
  }

  Path file(String name, String text) throws IOException {
    Path file = project.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  void script(String name, String text) throws IOException {
    Files.setPosixFilePermissions(
        file(name, "#!/bin/sh\n" + text + "\n"), PosixFilePermissions.fromString("rwxr-xr-x"));
  }

  /** Puts the tests' helper program at {@code ./specimen}. */
  Site withSpecimen() throws IOException {
    Files.copy(Programs.specimen(), project.resolve("specimen"));
    return this;
  }

  /** Closes every sandbox, checks that nothing of them is left, and removes the folders plainly. */
  void close() throws IOException {
    for (Sandbox sandbox : sandboxes) {
      sandbox.close();
    }
    assertNothingIsLeft();
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }

  void assertNothingIsLeft() throws IOException {
    String name = root.getFileName().toString();
    assertThat(processesWith("mountinfo", name))
        .as("processes that see a mount of the run")
        .isEmpty();
    assertThat(processesWith("cmdline", name))
        .as("processes started for the run")
        .extracting(ProcessHandle::info)
        .isEmpty();
    for (Path folder : states) {
      for (Cgroup own : Cgroup.of(ProcessHandle.current().pid()).values()) {
        assertThat(own.folder().resolve(new StateFolder(folder).uniqueName())).doesNotExist();
        assertThat(own.folder().resolveSibling(new StateFolder(folder).uniqueName()))
            .doesNotExist();
      }
      if (Files.exists(folder)) {
        try (Stream<Path> entries = Files.list(folder)) {
          assertThat(entries).isSubsetOf(List.of(folder.resolve("home")));
        }
      }
    }
  }

  /** The node's processes whose file in {@code /proc} holds a text. */
  static List<ProcessHandle> processesWith(String file, String text) {
    return ProcessHandle.allProcesses()
        .filter(
            process -> {
              try {
                return Files.readString(
                        Path.of("/proc/" + process.pid(), file), StandardCharsets.ISO_8859_1)
                    .contains(text);
              } catch (IOException gone) {
                return false;
              }
            })
        .toList();
  }

  private SandboxSpec.Builder spec(Path stateFolder, Path workspaceFolder) {
    states.add(stateFolder);
    SandboxSpec.Builder spec = SandboxSpec.builder("test", stateFolder, workspaceFolder);
    image.ifPresent(spec::image);
    return spec;
  }
}
