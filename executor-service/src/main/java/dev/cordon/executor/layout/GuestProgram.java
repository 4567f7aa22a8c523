package dev.cordon.executor.layout;

import dev.cordon.executor.sandbox.SandboxException;
import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.value.Digest;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;

/** The guest's binary on the node, and the tools in it that work on a sandbox's folders. */
public record GuestProgram(Path file) {
  /** Where it appears in a sandbox. */
  public static final String INSIDE = "/.cordon/guest";

  /** Unpacks this build's guest, once, so that all sandboxes share its pages. */
  public static GuestProgram install(Path folder) throws IOException {
    String architecture = System.getProperty("os.arch").replace("amd64", "x86_64");
    byte[] bytes;
    try (InputStream packed = GuestProgram.class.getResourceAsStream("guest-" + architecture)) {
      if (packed == null || !System.getProperty("os.name").equals("Linux")) {
        throw new SandboxException(
            "This build of Cordon has no guest program for "
                + System.getProperty("os.name")
                + " on "
                + architecture
                + ".",
            "Run nodes on Linux, on x86-64 or arm64, with a build made for that processor.");
      }
      bytes = packed.readAllBytes();
    }
    Path file =
        Disk.privateFolder(folder).resolve("guest-" + Digest.of(bytes).hex().substring(0, 20));
    if (!Files.isRegularFile(file)) {
      Path draft = Files.write(Files.createTempFile(folder, ".draft", null), bytes);
      Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("r-xr-xr-x"));
      Disk.publish(draft, file);
    }
    return new GuestProgram(file.toAbsolutePath());
  }

  /** Gives the folders to the sandbox's user. */
  void own(int user, Path... folders) throws IOException {
    run(List.of("own", Integer.toString(user)), folders);
  }

  /** Lets the owner read and empty the folders, whatever modes commands left. */
  void release(Path... folders) throws IOException {
    run(List.of("release"), folders);
  }

  /** Removes the folders, whatever their modes. */
  public void remove(Path... folders) throws IOException {
    run(List.of("remove"), folders);
  }

  /** The bytes that the folders take on disk. */
  public long measure(Path... folders) throws IOException {
    return Long.parseLong(run(List.of("measure"), folders));
  }

  private String run(List<String> tool, Path... folders) throws IOException {
    List<String> words = new ArrayList<>(List.of(file.toString()));
    words.addAll(tool);
    for (Path folder : folders) {
      words.add(folder.toAbsolutePath().toString());
    }
    Process process = new ProcessBuilder(words).redirectErrorStream(true).start();
    process.getOutputStream().close();
    try (InputStream output = process.getInputStream()) {
      String said = new String(output.readAllBytes(), StandardCharsets.UTF_8).strip();
      if (process.waitFor() != 0) {
        throw new IOException("cannot " + tool.get(0) + " " + folders[0] + ": " + said);
      }
      return said;
    } catch (InterruptedException e) {
      process.destroyForcibly();
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while working on " + folders[0]);
    }
  }
}
