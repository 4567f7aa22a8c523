package dev.cordon.executor.conformance;

import static dev.cordon.executor.conformance.Cases.paths;
import static dev.cordon.executor.conformance.Run.error;
import static dev.cordon.executor.conformance.Run.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.executor.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Writable, read-only and scratch paths. */
interface PathCases extends Cases {
  @Test
  default void aNarrowTaskWritesOnlyInItsFolderAndItsScratch() throws IOException {
    site().file("docs/a.md", "a");
    site().file("src/main.c", "kept");
    Sandbox sandbox =
        site().start(site().spec().writable(paths("docs", "notes")).scratch(paths("build/.cache")));
    output(
        sandbox,
        "sed -i s/a/b/ docs/a.md && touch notes/new build/.cache/new && ln -s ../src docs/link");
    for (String text :
        List.of(
            "touch new",
            "touch build/new",
            "echo >src/main.c",
            "echo >docs/link/main.c",
            "mv src docs/",
            "ln src/main.c docs/hard",
            "rm src/main.c")) {
      error(sandbox, text);
    }
    assertThat(site().project.resolve("src/main.c")).hasContent("kept");
    assertThat(site().project.resolve("docs/a.md")).hasContent("b");
  }

  @Test
  default void aSingleWritableFileMakesItsFolderWritable() throws IOException {
    site().file("web/package.json", "a");
    Sandbox sandbox =
        site().start(site().spec().writable(paths("web/package.json", "web/package-lock.json")));
    output(sandbox, "sed -i s/a/b/ web/package.json && echo {} >web/package-lock.json");
    assertThat(error(sandbox, "touch new")).containsAnyOf("Read-only");
  }

  @Test
  default void aReadOnlyPathHoldsAgainstLinksAndRenames() throws IOException {
    Path folder = site().file("a/b/locked/file", "kept");
    Path file = site().file("a/b/single", "kept");
    Sandbox sandbox = site().start(site().spec().readOnly(paths("a/b/locked", "a/b/single")));
    output(sandbox, "touch a/new a/b/new; ln -s a/b/locked link");
    for (String text :
        List.of(
            "echo >a/b/locked/file",
            "echo >link/file",
            "echo >a/b/single",
            "chmod 0 a/b/single",
            "rm a/b/single",
            "sed -i s/k/x/ a/b/single",
            "mv -T a/b/new a/b/single",
            "mv a/b/locked a/b/moved",
            "mv a/b a/moved",
            "mv a moved",
            "ln a/b/single a/b/hard")) {
      error(sandbox, text);
    }
    assertThat(folder).hasContent("kept");
    assertThat(file).hasContent("kept");
  }

  @Test
  default void aLinkLeftInTheWorkspaceCannotWidenTheNextSandbox() throws IOException {
    Path outside = Files.createDirectory(site().root.resolve("outside"));
    Files.writeString(outside.resolve("secret"), "canary");
    site().file("src/main.c", "kept");
    Files.createSymbolicLink(site().project.resolve("out"), outside);
    Files.createSymbolicLink(site().project.resolve("up"), Path.of("../../.."));
    Files.createSymbolicLink(site().project.resolve("docs"), Path.of("src"));
    Files.createSymbolicLink(site().project.resolve("loop"), Path.of("loop"));
    Object owner = Files.getAttribute(outside.resolve("secret"), "unix:uid");

    Sandbox sandbox =
        site()
            .start(
                site()
                    .spec()
                    .writable(paths("out", "docs", "loop"))
                    .scratch(paths("out/made", "up/outside/made"))
                    .readOnly(paths("out/secret", "up/outside")));
    assertThat(sandbox.warnings())
        .filteredOn(warning -> warning.contains("/workspace/"))
        .hasSize(7);
    for (String text :
        List.of("cat out/secret", "cat up/outside/secret", "touch docs/new", "touch out/new")) {
      error(sandbox, text);
    }
    assertThat(outside.resolve("made")).doesNotExist();
    assertThat(Files.getAttribute(outside.resolve("secret"), "unix:uid")).isEqualTo(owner);
  }

  @Test
  default void aProtectedLinkProtectsItsTargetAndAMissingPathIsAWarning() throws IOException {
    site().file("real/file", "kept");
    Files.createSymbolicLink(site().project.resolve("alias"), Path.of("/workspace/project/real"));
    Sandbox sandbox = site().start(site().spec().readOnly(paths("alias", "/workspace/reference")));
    assertThat(error(sandbox, "echo >real/file")).contains("Read-only");
    assertThat(sandbox.warnings())
        .anyMatch(warning -> warning.contains("the link can be replaced"))
        .anyMatch(warning -> warning.contains("/workspace/reference does not exist"));
  }
}
