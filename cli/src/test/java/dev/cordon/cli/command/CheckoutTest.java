package dev.cordon.cli.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckoutTest {
  private static final String PATCH =
      """
      diff --git a/added b/added
      new file mode 100644
      --- /dev/null
      +++ b/added
      @@ -0,0 +1 @@
      +new
      diff --git a/kept b/kept
      --- a/kept
      +++ b/kept
      @@ -1 +1 @@
      -before
      +after
      """;

  @TempDir Path folder;
  private Path repository;
  private Path inner;
  private Path patch;

  @BeforeEach
  void aRepositoryWithAFolderInIt() throws Exception {
    repository = folder.toRealPath().resolve("repository");
    inner = Files.createDirectories(repository.resolve("inner"));
    assertThat(new ProcessBuilder("git", "init", "-q", repository.toString()).start().waitFor())
        .isZero();
    Files.writeString(repository.resolve("kept"), "before\n");
    Files.writeString(inner.resolve("kept"), "before\n");
    patch = Files.writeString(folder.resolve("patch"), PATCH);
  }

  @Test
  void fromAFolderInsideItTheWholeRepositoryIsPatched() throws IOException {
    Checkout.around(inner, "elsewhere").apply(patch, false);

    assertThat(repository.resolve("kept")).hasContent("after");
    assertThat(inner.resolve("kept")).hasContent("before");
  }

  @Test
  void aPlainFolderThatWasTheRunsRepoIsPatchedItself() throws IOException {
    Checkout.around(inner, inner.toString()).apply(patch, false);

    assertThat(inner.resolve("kept")).hasContent("after");
    assertThat(repository.resolve("kept")).hasContent("before");
  }

  @Test
  void oneHunkThatDoesNotFitChangesNothing() throws IOException {
    Files.writeString(repository.resolve("kept"), "mine\n");

    assertThatThrownBy(() -> new Checkout(repository).apply(patch, false))
        .hasMessageContaining("does not fit");
    assertThat(repository.resolve("added")).doesNotExist();
    assertThat(repository.resolve("kept")).hasContent("mine");
  }

  @Test
  void aSecondTimeSaysSo() throws IOException {
    new Checkout(repository).apply(patch, false);

    assertThatThrownBy(() -> new Checkout(repository).apply(patch, false))
        .hasMessageContaining("already");
  }
}
