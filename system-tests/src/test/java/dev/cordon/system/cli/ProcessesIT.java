package dev.cordon.system.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Visitor;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The commands that handle what runs in a sandbox, through real pipes and pseudo-terminals. */
@ExtendWith(SharedServer.class)
class ProcessesIT {
  @TempDir static Path folder;
  private static Api api;
  private static String run;

  @BeforeAll
  static void begin(Server server) throws IOException {
    Files.createSymbolicLink(folder.resolve("home"), server.home());
    api = server.api();
    run =
        api.submit(
            Tasks.of(
                "repo",
                Visitor.site(folder.resolve("repo")),
                "agent",
                "external",
                "policy",
                Visitor.policy()));
  }

  @AfterAll
  static void end() throws IOException {
    api.cancel(run);
    Files.delete(folder.resolve("home"));
  }

  @Test
  void aTerminalPassesKeysEscapesAndItsSizeAndIsRestored() throws Exception {
    String inside =
        "trap 'echo interrupted; exit 3' INT; trap 'stty size' WINCH; printf '\\033[7mready'; stty size; read -r word; echo got $word; while :; do sleep 0.05; done";
    try (CliProcess cli = onTerminal(inside)) {
      cli.shows("\033[7mready30 100").type("keys\r").shows("got keys");
      Programs.run(
          folder,
          "stty",
          "-F",
          Files.readString(folder.resolve("tty")).strip(),
          "rows",
          "40",
          "cols",
          "120");
      cli.shows("40 120").type("\003").shows("interrupted").shows("status 1, restored").exits(0);
    }
  }

  @Test
  void aSignalRestoresTheTerminalAndHangsUpOnTheCommand() throws Exception {
    try (CliProcess cli =
        onTerminal(
            "trap 'touch hung-up; exit' HUP; echo ready; read -r word; echo got $word; read -r")) {
      cli.shows("ready").type("keys\r").shows("got keys");
      cli.process()
          .descendants()
          .filter(each -> each.info().command().orElse("").endsWith("/java"))
          .forEach(ProcessHandle::destroy);

      cli.shows("status 143, restored").exits(0);
      Wait.until(
          "the hang-up", () -> api.get("/v1/runs/" + run + "/files?path=hung-up").status() == 200);
    }
  }

  @Test
  void inputIsStreamedAndMayBeAnyBytes() throws Exception {
    try (CliProcess cli =
        cordon("exec", run, "-i", "--", "read -r line; echo got $line; od -An -tx1")) {
      cli.type("first\n").shows("got first");
      try (OutputStream in = cli.process().getOutputStream()) {
        in.write(new byte[] {0, (byte) 0xff});
      }
      cli.exits(0).shows(" 00 ff");
    }
  }

  @Test
  void aBackgroundServerIsListedPreviewedFollowedAndKilled() throws Exception {
    String id = cordon("exec", run, "--background", "--", Visitor.SERVE).exits(0).out().strip();
    cordon("wait", run, "--port", "3000").exits(0);
    assertThat(cordon("ps", run).exits(0).out()).containsPattern(id + " +\\d+ +" + Visitor.SERVE);
    String url = cordon("preview", run, "3000").exits(0).out().strip();

    try (CliProcess logs = cordon("logs", "-f", run, id)) {
      new Visitor(URI.create(url), "").get("/seen");
      Wait.until("the request is logged", () -> logs.err().contains("GET /seen"));
      cordon("kill", run, id).exits(0).shows("Killed " + id);
      logs.exits(0);
    }
    assertThat(cordon("wait", run, "--port", "3000", "--timeout", "0s").exits(1).err())
        .contains("nothing listened");
  }

  @Test
  void aHeldProgramIsAskedAboutInPlaceAndShowsInTheRecord() throws Exception {
    api.send("PUT", "/v1/runs/" + run + "/files?path=script", "date -u; cat greeting.txt")
        .expect(200);
    try (CliProcess cli = CliProcess.start(folder, true, "exec", run, "--", "bash script")) {
      cli.shows("date -u").shows("?").type("n\n").shows("hello").exits(0);
    }
    String id =
        api.get("/v1/runs/" + run + "/commands")
            .json()
            .get("items")
            .valueStream()
            .filter(each -> each.get("command").asString().equals("bash script"))
            .findFirst()
            .orElseThrow()
            .get("id")
            .asString();

    assertThat(cordon("show", run, id).exits(0).out()).containsPattern("\\d+ {3,}cat greeting.txt");
    assertThat(cordon("logs", run).exits(0).out()).containsPattern("held +date -u");
    assertThat(cordon("show", run).exits(0).out())
        .containsPattern("runtime +bubblewrap")
        .contains("enforces");
  }

  private static CliProcess cordon(String... arguments) throws IOException {
    return CliProcess.start(folder, false, arguments);
  }

  /** Runs {@code exec -it} in a shell that compares the terminal's settings before and after. */
  private static CliProcess onTerminal(String command) throws IOException {
    return CliProcess.startIn(
        folder,
        "tty > tty; stty rows 30 cols 100; before=$(stty -g); %s; status=$?;"
            + " [ \"$before\" = \"$(stty -g)\" ] && echo \"status $status, restored\"",
        "exec",
        run,
        "-it",
        "--",
        command);
  }
}
