package dev.cordon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.cordon.cli.archive.Archiver;
import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Terminal;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Goes through the commands that people type most, so that the JVM can list the classes that they
 * load. It speaks to a prop of its own on loopback, and never to the user's server or home.
 */
public final class Rehearsal {
  private static final List<String> COMMANDS =
      List.of(
          "--help",
          "status",
          "ls",
          "ls --json",
          "run --agent external",
          "exec run -- true",
          "show run",
          "logs run",
          "policy check -- true");

  /**
   * Absent fields read as empty, so one answer passes for a run, a command, a policy and a page.
   */
  private static final String ANSWER =
      """
      {"id": "run", "state": "exited", "exit_code": 0, "duration_ms": 1, "seq": 1, "alive": false,
       "created_at": "2030-01-01T00:00:00.001Z", "prompt": "a\\ntask",
       "expanded": "commands: {auto_allow: [preset:read-only]}",
       "items": [{"id": "run", "state": "running", "created_at": "2030-01-01T00:00:00.001Z"}]}""";

  private static final String STREAM =
      """
      {"seq": 1, "type": "TaskAccepted", "run": "run", "body": {"task": {}}}
      {"seq": 2, "type": "CommandRequested", "body": {"command": "ID", "text": "true"}}
      {"seq": 3, "type": "ActionDecided", "body": {"action": "ID", "decision": "allow"}}
      {"seq": 4, "type": "CommandStarted", "body": {"command": "ID"}}
      {"type": "OutputChunk", "command": "ID", "sequence": 0, "stream": "stdout", "data": "Cg=="}
      {"seq": 5, "type": "CommandEnded", "body": {"command": "ID", "state": "exited"}}
      {"seq": 6, "type": "RunClosed"}
      """;

  private volatile String lastPosted = "";

  private Rehearsal() {}

  /** Takes the arguments that {@link Archiver#startWith} gives. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    play(Terminal.system(Map.of()));
    Archiver.finish(arguments);
  }

  /** Returns the commands that failed, and so left out a part of their usual path. */
  static List<String> play(Terminal terminal) throws IOException {
    Path home = Files.createTempDirectory("cordon-rehearsal");
    HttpServer prop =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    prop.createContext("/", new Rehearsal()::answer);
    prop.start();
    long pid = ProcessHandle.current().pid();
    String server =
        "{\"pid\": %d, \"url\": \"http://127.0.0.1:%d\"}"
            .formatted(pid, prop.getAddress().getPort());
    Map<String, String> files = Map.of("lock", pid + "\n", "token", "none", "server.json", server);
    try (FileChannel lock = FileChannel.open(home.resolve("lock"), CREATE, WRITE)) {
      lock.lock(); // The prop passes for the local server of this home.
      for (Map.Entry<String, String> file : files.entrySet()) {
        Files.writeString(home.resolve(file.getKey()), file.getValue());
      }
      Map<String, String> environment = Map.of("CORDON_HOME", home.toString());
      List<String> failed = new ArrayList<>();
      for (String command : COMMANDS) {
        if (Cordon.run(List.of(command.split(" ", -1)), environment, terminal) != 0) {
          failed.add(command);
        }
      }
      return failed;
    } finally {
      prop.stop(0);
      for (String file : files.keySet()) {
        Files.deleteIfExists(home.resolve(file));
      }
      Files.delete(home);
    }
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      if (exchange.getRequestMethod().equals("POST")) {
        lastPosted = Json.parse(exchange.getRequestBody().readAllBytes()).text("id");
      }
      boolean stream = exchange.getRequestURI().getPath().endsWith("/stream");
      byte[] body = (stream ? STREAM.replace("ID", lastPosted) : ANSWER).getBytes(UTF_8);
      exchange.sendResponseHeaders(200, stream ? 0 : body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
