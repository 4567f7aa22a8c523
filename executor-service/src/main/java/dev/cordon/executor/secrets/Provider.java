package dev.cordon.executor.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.secret.SecretStore;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Shell commands of the node's that mint a short-lived value, and revoke it. */
public record Provider(String mint, Optional<String> revoke) {
  private static final int PATIENCE_SECONDS = 30;

  String mint(RunId run, String name) throws IOException, InterruptedException {
    try {
      return SecretStore.valueOf(call(mint, run, name, ""));
    } catch (IllegalArgumentException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  void revoke(RunId run, String name, String value) throws IOException, InterruptedException {
    if (revoke.isPresent()) {
      call(revoke.get(), run, name, value + "\n");
    }
  }

  /**
   * What the command says of its errors is dropped, since it may hold a value that nothing masks.
   */
  private static byte[] call(String command, RunId run, String name, String input)
      throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder("sh", "-c", command).redirectError(ProcessBuilder.Redirect.DISCARD);
    builder.environment().putAll(Map.of("CORDON_RUN", run.value(), "CORDON_SECRET", name));
    Process process = builder.start();
    try {
      try (OutputStream in = process.getOutputStream()) {
        in.write(input.getBytes(UTF_8));
      } catch (IOException expected) {
        // It need not read its input.
      }
      if (!process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
        throw new IOException("its command took more than " + PATIENCE_SECONDS + "s");
      }
      if (process.exitValue() != 0) {
        throw new IOException("its command exited with " + process.exitValue());
      }
      return process.getInputStream().readNBytes(SecretStore.MAX_BYTES + 1);
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }
}
