package dev.cordon.system.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.json.Json;
import dev.cordon.system.harness.Checkout;
import dev.cordon.system.harness.Programs;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The peer: a private engine from {@code scripts/with-engine}, which lives until it is closed. */
public final class Docker implements AutoCloseable {
  private final Process engine;
  private final String address;
  private final String image;

  private Docker(Process engine, String address, String image) {
    this.engine = engine;
    this.address = address;
    this.image = image;
  }

  static Docker start() throws IOException {
    Process engine =
        new ProcessBuilder(
                Checkout.ROOT.resolve("scripts/with-engine").toString(),
                "sh",
                "-c",
                "printenv CORDON_TEST_ENGINE CORDON_TEST_IMAGE; cat")
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    BufferedReader said = engine.inputReader(UTF_8);
    String address = said.readLine();
    if (address == null) {
      throw new IOException(
          "Docker's engine did not start. If it needs root, run `sudo -v` first.");
    }
    return new Docker(engine, address, said.readLine());
  }

  /** Runs the {@code docker} program, and returns what it printed. */
  public String cli(String... arguments) {
    return Programs.run(
        Checkout.ROOT,
        Stream.concat(Stream.of("docker", "--host", address), Stream.of(arguments))
            .toArray(String[]::new));
  }

  public String image() {
    return image;
  }

  /** Starts a container that waits for commands. */
  public String container() {
    return cli("run", "--detach", "--network=none", image, "sleep", "infinity");
  }

  /** Runs a program by the engine's API, up to its exit code, which must be 0. */
  public void exec(String container, String... words) throws IOException {
    Object request = Map.of("Cmd", List.of(words), "AttachStdout", true, "AttachStderr", true);
    String made = call("POST /containers/" + container + "/exec", Json.bytes(request));
    String id = Json.MAPPER.readTree(made).get("Id").asString();
    call("POST /exec/" + id + "/start", Json.bytes(Map.of()));
    String result = call("GET /exec/" + id + "/json", new byte[0]);
    assertThat(Json.MAPPER.readTree(result).get("ExitCode").asInt(-1)).as(result).isZero();
  }

  /** Straight on the socket, so that no client library's time counts against Docker. */
  private String call(String request, byte[] body) throws IOException {
    String message =
        "%s HTTP/1.0\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s"
            .formatted(request, body.length, new String(body, UTF_8));
    try (SocketChannel socket =
        SocketChannel.open(UnixDomainSocketAddress.of(URI.create(address).getPath()))) {
      Channels.newOutputStream(socket).write(message.getBytes(UTF_8));
      String answer = new String(Channels.newInputStream(socket).readAllBytes(), UTF_8);
      assertThat(answer).startsWith("HTTP/1.").contains(" 20");
      return answer.substring(answer.indexOf("\r\n\r\n"));
    }
  }

  @Override
  public void close() {
    try {
      engine.getOutputStream().close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    engine.onExit().join();
  }
}
