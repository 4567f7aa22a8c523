package dev.cordon.system.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The command line as its users meet it, against a server that it starts itself. */
class CliIT {
  private static final String ASKS = "asks.yaml";

  @TempDir static Path folder;

  @BeforeAll
  static void up() throws Exception {
    Files.writeString(
        folder.resolve(ASKS),
        "commands: {default: auto_allow, require_approval: [touch], deny: [uname]}");
    cordon("up", "--detach", "--port", "0").exits(0);
  }

  @AfterAll
  static void down() throws Exception {
    cordon("down").exits(0);
    cordon("status").exits(1);
  }

  @Test
  void theExampleGoesToReviewAndIsAppliedOnlyOnceApproved() throws Exception {
    Path example = Path.of("../examples/slug").toRealPath();
    Path mine = Files.createDirectory(folder.resolve("my checkout"));
    Files.copy(example.resolve("project/slug.sh"), mine.resolve("slug.sh"));

    CliProcess run =
        cordon("run", example.resolve("task.yaml").toString(), "--id", "slug").exits(0);
    assertThat(run.out())
        .contains(
            "| ok    'Hello, world!'",
            "1 file, +1 -1",
            "passed  bash test.sh",
            "cordon approve slug")
        .doesNotContain("\033");
    assertThat(run.err()).isEmpty();
    assertThat(cordon("diff", "slug").exits(0).out()).startsWith("diff --git a/slug.sh");
    assertThat(cordon("apply", "slug", "--to", mine.toString()).exits(2).err())
        .contains("in review");
    cordon("approve", "slug", "--digest", "sha256:other").exits(2);

    assertThat(cordon("approve", "slug").exits(0).out()).contains("digest: sha256:", "delivered");
    cordon("apply", "slug", "--to", mine.toString()).exits(0);
    assertThat(mine.resolve("slug.sh")).content().contains("tr -cs");
    cordon("evidence", "export", "slug").exits(0);
    assertThat(folder.resolve("slug.tar.gz")).binaryContent().startsWith(0x1f, 0x8b);
    JsonNode events = cordon("events", "slug", "--json").exits(0).json().get("items");
    assertThat(events.get(events.size() - 1).get("type").asString()).isEqualTo("RunClosed");
    assertThat(cordon("ls").exits(0).out()).containsPattern("slug +delivered");
  }

  @Test
  void onATerminalACommandAndTheChangeAreApprovedInPlace() throws Exception {
    try (CliProcess run = onTerminal("run", "--policy", ASKS, "--", "touch made; echo é > made")) {
      run.shows("Approve this command?").type("y\n");
      run.shows("Approve this change?").type("d\n");
      run.shows("\033[32m+é").type("y\n");

      assertThat(run.exits(0).out())
          .contains("delivered", "cordon apply")
          .doesNotContain("settled elsewhere");
    }
  }

  @Test
  void aQuestionClosesWhenSomeoneElseAnswersFirst() throws Exception {
    try (CliProcess run = onTerminal("run", "--id", "race", "--policy", ASKS, "--", "touch a")) {
      run.shows("Approve this command?");
      cordon("reject", "race", "-m", "not today").exits(0);

      assertThat(run.exits(1).out()).contains("rejected by admin: not today", "settled elsewhere");
    }
  }

  @Test
  void controlCLeavesTheRunGoing() throws Exception {
    try (CliProcess run = onTerminal("run", "--id", "left", "--policy", ASKS, "--", "touch a")) {
      run.shows("Approve this command?").type("\003");
      assertThat(run.exits(130).out()).contains("Run left goes on");
    }
    assertThat(cordon("show", "left").exits(0).out()).contains("running", "$ touch a");
    assertThat(cordon("cancel", "left", "--json").exits(0).json().get("state").asString())
        .isEqualTo("cancelled");
  }

  @Test
  void aRunIsFollowedThroughACrashOfTheServer() throws Exception {
    try (CliProcess run = cordon("run", "--id", "crash", "--policy", ASKS, "--", "touch a")) {
      run.shows("cordon approve crash.");
      long pid = cordon("status", "--json").exits(0).json().get("pid").asLong();
      ProcessHandle.of(pid).orElseThrow().destroyForcibly();
      run.shows("waiting for it to come back");
      cordon("up", "--detach", "--port", "0").exits(0);
      cordon("approve", "crash").exits(0);

      assertThat(run.exits(0).out()).containsOnlyOnce("needs approval").contains("in review");
    }
  }

  @Test
  void anExternalAgentRunsCommandsAndAFailedCheckIsExitOne() throws Exception {
    CliProcess run =
        cordon(
            "run",
            "--id",
            "own",
            "--policy",
            ASKS,
            "--agent",
            "external",
            "--setup",
            "echo set up",
            "--check",
            "false");
    assertThat(run.exits(0).out()).contains("| set up", "cordon exec own");

    String escape = "printf '\\033[2J' | tee file; echo note >&2";
    CliProcess piped = cordon("exec", "own", "--", escape).exits(0);
    assertThat(piped.out()).isEqualTo("\033[2J");
    assertThat(piped.err()).isEqualTo("note\n");
    assertThat(onTerminal("exec", "own", "--", escape).exits(0).out())
        .contains("\\e[2J")
        .doesNotContain("\033[2J");
    assertThat(cordon("exec", "own", "--", "uname").exits(1).err()).contains("denied", "rule: ");
    assertThat(
            cordon("exec", "own", "--json", "--", "exit 3")
                .exits(1)
                .json()
                .get("exit_code")
                .asInt())
        .isEqualTo(3);

    assertThat(cordon("finish", "own").exits(1).out()).contains("FAILED  false", "in review");
    assertThat(cordon("logs", "own").exits(0).out()).contains("| \\e[2J").doesNotContain("\033");
    cordon("reject", "own", "--request-changes", "-m", "again").exits(0);
    assertThat(cordon("show", "own", "--json").exits(0).json().get("round").asInt()).isEqualTo(2);
  }

  @Test
  void anUnknownRepositoryFailsTheRunAndAnUnknownRunIsBadInput() throws Exception {
    JsonNode run = cordon("run", "--json", "--repo", "nowhere", "--", "true").exits(1).json();
    assertThat(run.at("/failure/message").asString()).contains("nowhere");

    assertThat(cordon("show", "nothing", "--json").exits(2).json().has("error")).isTrue();
  }

  @Test
  void aStoredPolicyIsReadBackAndDecides() throws Exception {
    cordon("policy", "put", "team", ASKS).exits(0);

    assertThat(folder.resolve(ASKS)).hasContent(cordon("policy", "get", "team").exits(0).out());
    JsonNode answer =
        cordon("policy", "check", "--policy", "team", "--json", "--", "ls && touch a")
            .exits(0)
            .json();
    assertThat(answer.get("decision").asString()).isEqualTo("ask");
  }

  @Test
  void doctorFindsAWorkingSandbox() throws Exception {
    assertThat(cordon("doctor", "--json").exits(0).json().at("/runtimes/0/enforces").has("network"))
        .isTrue();
  }

  private static CliProcess cordon(String... arguments) throws IOException {
    return CliProcess.start(folder, false, arguments);
  }

  private static CliProcess onTerminal(String... arguments) throws IOException {
    return CliProcess.start(folder, true, arguments);
  }
}
