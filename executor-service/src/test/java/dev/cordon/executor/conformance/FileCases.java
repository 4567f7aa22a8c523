package dev.cordon.executor.conformance;

import static dev.cordon.executor.conformance.Run.output;
import static dev.cordon.executor.conformance.Run.until;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.executor.sandbox.FileException;
import dev.cordon.executor.sandbox.FileException.Reason;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.run.SandboxPath;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Reading and writing files, as a command would. */
interface FileCases extends Cases {
  @Test
  default void aWrittenFileIsWhatCommandsAndReadersSee() throws IOException {
    byte[] content = new byte[3 << 20];
    new Random(2).nextBytes(content);
    Sandbox sandbox = site().start();
    SandboxPath path = SandboxPath.of("new/dé ep/'文件'");
    sandbox.write(path, new ByteArrayInputStream(content));
    assertThat(output(sandbox, "cat new/*/* | sha256sum")).startsWith(Digest.of(content).hex());
    try (InputStream in = sandbox.read(path)) {
      assertThat(Digest.of(in.readAllBytes())).isEqualTo(Digest.of(content));
    }

    sandbox.write(path, InputStream.nullInputStream());
    try (InputStream in = sandbox.read(path)) {
      assertThat(in).isEmpty();
    }
  }

  @Test
  default void aWriteKeepsTheModeAndFollowsALink() throws IOException {
    site().script("run", "echo old");
    Sandbox sandbox = site().start();
    output(sandbox, "ln -s run link");
    sandbox.write(SandboxPath.of("link"), new ByteArrayInputStream("echo new".getBytes(UTF_8)));
    assertThat(output(sandbox, "./run; readlink link")).isEqualTo("new\nrun\n");
  }

  @Test
  default void anUploadThatBreaksChangesNothing() throws IOException {
    site().file("kept", "old");
    Sandbox sandbox = site().start();
    InputStream broken =
        new java.io.SequenceInputStream(
            new ByteArrayInputStream(new byte[1 << 20]),
            new InputStream() {
              @Override
              public int read() throws IOException {
                throw new IOException("hung up");
              }

              @Override
              public int read(byte[] into, int offset, int length) throws IOException {
                return read();
              }
            });
    assertThatThrownBy(() -> sandbox.write(SandboxPath.of("kept"), broken)).hasMessage("hung up");
    until(() -> sandbox.processes().isEmpty());
    assertThat(output(sandbox, "cat kept; find . -mindepth 1; find /tmp -name '.cordon*'"))
        .isEqualTo("old./kept\n");
  }

  @Test
  default void aReaderThatGivesUpLeavesNoProcess() throws IOException {
    Sandbox sandbox = site().start();
    output(sandbox, "head -c 20M /dev/zero >large");
    try (InputStream in = sandbox.read(SandboxPath.of("large"))) {
      assertThat(in.read()).isZero();
    }
    until(() -> sandbox.processes().isEmpty());
  }

  @Test
  default void aReadThatIsCutShortIsAnErrorAndNotAShortFile() throws IOException {
    Sandbox sandbox = site().start();
    output(sandbox, "head -c 20M /dev/zero >large");
    try (InputStream in = sandbox.read(SandboxPath.of("large"))) {
      sandbox.close();
      assertThatThrownBy(in::readAllBytes).isInstanceOf(IOException.class);
    }
  }

  @Test
  default void refusalsAreNamed() throws IOException {
    Path outside = Files.writeString(site().root.resolve("outside"), "the node's");
    Files.createSymbolicLink(site().project.resolve("escape"), outside);
    Sandbox sandbox = site().start();
    output(sandbox, "mkdir folder; mkfifo /tmp/pipe; touch locked; chmod 0 locked");

    Map.of(
            "missing",
            Reason.NOT_FOUND,
            "locked/below",
            Reason.NOT_FOUND,
            "escape",
            Reason.NOT_FOUND,
            "folder",
            Reason.IS_FOLDER,
            "/tmp/pipe",
            Reason.NOT_REGULAR,
            "/dev/zero",
            Reason.NOT_REGULAR,
            "locked",
            Reason.DENIED,
            "/proc/1/mem",
            Reason.DENIED)
        .forEach(
            (path, reason) ->
                assertThatThrownBy(() -> sandbox.read(SandboxPath.of(path)).close())
                    .isInstanceOfSatisfying(
                        FileException.class,
                        refusal -> assertThat(refusal.reason()).as(path).isEqualTo(reason)));
    Map.of(
            "/workspace/new",
            Reason.READ_ONLY,
            "/workspace/new/deep",
            Reason.READ_ONLY,
            "folder",
            Reason.IS_FOLDER,
            "locked",
            Reason.DENIED,
            "escape",
            Reason.NOT_FOUND)
        .forEach(
            (path, reason) ->
                assertThatThrownBy(
                        () ->
                            sandbox.write(
                                SandboxPath.of(path), new ByteArrayInputStream(new byte[1])))
                    .isInstanceOfSatisfying(
                        FileException.class,
                        refusal -> assertThat(refusal.reason()).as(path).isEqualTo(reason)));
    assertThat(outside).hasContent("the node's");
  }
}
