package dev.cordon.system.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.agent.ScriptedModel.Say;
import dev.cordon.system.agent.ScriptedModel.Script;
import dev.cordon.system.harness.Cli;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.Tasks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** One conversation goes on through whatever interrupts it. */
class ConversationIT extends AgentTest {
  @ParameterizedTest
  @EnumSource
  void itOutlivesAPause(RealCli cli) throws IOException {
    Script script = node.model().script(cli.shell("echo before > first"));
    String id =
        node.submit(
            cli,
            script,
            "repo",
            Repo.withGreeting(folder),
            "policy",
            Tasks.policy("workspace", Map.of("mode", "persistent")));
    script.request(1);
    api.post("/v1/runs/" + id + "/pause", Map.of()).expect(200);
    api.post("/v1/runs/" + id + "/resume", Map.of()).expect(200);

    assertThat(script.request(2)).contains("echo before", "You were interrupted");
    script.then(cli.shell("cp first second"), new Say("Done."));
    JsonNode run = api.await(id, "in_review");
    assertThat(changed(run)).containsExactly("first", "second");
    assertThat(run.at("/conversation/resumptions/0/cause").asString()).isEqualTo("resumed");
    assertThat(run.at("/conversation/resumptions/0/by")).isEqualTo(run.get("submitter"));
    api.cancel(id);
  }

  @Test
  void itOutlivesACrashOfTheServerWithItsHeldCommand() throws IOException {
    Repo repo = Repo.withGreeting(folder.resolve("repo"));
    try (Server own = new Server(folder.resolve("home"));
        AgentNode there = new AgentNode(own)) {
      Script script =
          there
              .model()
              .script(
                  RealCli.claude.shell("echo before > first"),
                  RealCli.claude.shell("date -d @0 -u +in-%Y"));
      String id = there.submit(RealCli.claude, script, "repo", repo);
      own.api().pending(id);
      own.kill();
      own.start();
      own.api().approveNext(id);

      assertThat(script.request(2)).contains("echo before", "You were interrupted", "in-1970");
      script.then(new Say("Done."));
      JsonNode run = own.api().await(id, "in_review");
      assertThat(changed(run)).containsExactly("first");
      assertThat(run.at("/conversation/resumptions/0/cause").asString()).isEqualTo("restarted");
    }
  }

  @Test
  void theCommandLineShowsItAndContinuesIt() throws IOException {
    Cli cordon = Cli.of(server, folder.resolve("home"));
    Script script =
        node.model().script(RealCli.claude.write("first", "one"), new Say("I wrote \u001b[2Jone."));
    Cli.Printed ran =
        cordon
            .run(
                "run",
                "--id",
                "spoken",
                "--repo",
                Repo.withGreeting(folder).toString(),
                "--agent",
                "claude",
                "--prompt",
                script.prompt())
            .exits(0);
    assertThat(ran.out() + ran.err())
        .contains("I wrote", "first")
        .doesNotContain("\u001b", "config files");

    script.then(RealCli.claude.write("second", "two"), new Say("And two."));
    Cli.Printed more = cordon.run("continue", "spoken", "One more.").exits(0);
    assertThat(more.out() + more.err()).contains("And two.");
    assertThat(script.lastRequest()).contains("I wrote", "One more.");
    assertThat(cordon.ok("evidence", "transcript", "spoken"))
        .contains("I wrote", "One more.", "And two.");
    api.cancel("spoken");
  }

  @Test
  void anotherCliIsAddedByConfigurationAndMeetsTheExecGate() throws IOException {
    Path program = folder.resolve("own-agent");
    Files.writeString(
        program,
        """
        #!/bin/sh
        echo "$1" >> calls
        whoami || echo refused >> calls
        curl -s -H "x-api-key: $KEY" -d "{\\"messages\\": [\\"$(echo "$2" | head -1)\\"]}" "$URL/messages" | grep -o 'The answer'
        """);
    Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwxr-xr-x"));
    node.profile(
        "own",
        Map.of(
            "program", program.toString(),
            "args", List.of("start", "{prompt}"),
            "resume_args", List.of("resume", "{prompt}"),
            "env", Map.of("KEY", "{key}", "URL", "{base_url}"),
            "base_url", node.model().url(),
            "secret", "MODEL_KEY"));
    String id =
        node.submit(
            "own", node.model().script(new Say("The answer")), "repo", Repo.withGreeting(folder));

    assertThat(api.await(id, "in_review").at("/conversation/tokens/output").asInt()).isEqualTo(7);
    assertThat(api.get("/v1/evidence/" + id + "/transcript").text()).contains("The answer");
    assertThat(api.get("/v1/evidence/" + id + "/patch").text()).contains("+start\n+refused");
    api.cancel(id);
  }
}
