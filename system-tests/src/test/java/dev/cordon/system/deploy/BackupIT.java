package dev.cordon.system.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Cli;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.Tasks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.FileSystemUtils;

class BackupIT {
  @TempDir Path folder;

  @Test
  void inAnotherHomeClosedRunsVerifyAndWaitingRunsGoOn() throws IOException {
    Repo repo = Repo.withGreeting(folder.resolve("repo"));
    Cli first = at("first");
    Cli second = at("second");
    String backup = folder.resolve("backup.tar.gz").toString();
    Path keys = folder.resolve("keys.pem");
    try (Server server = new Server(folder.resolve("first"))) {
      Api api = server.api();
      api.submit(Tasks.of("id", "closed", "commands", "echo kept"));
      api.submit(Tasks.of("id", "reviewed", "repo", repo, "commands", Tasks.EDIT));
      api.submit(
          Tasks.of(
              "id",
              "held",
              "repo",
              repo,
              "commands",
              List.of("ln -s greeting.txt link", "date > now")));
      api.awaitClosed("closed", "unchanged");
      api.pending("reviewed");
      api.pending("held");
      first.given("the value", "secret", "set", "KEPT").exits(0);
      Files.writeString(keys, first.ok("evidence", "keys"));

      assertThat(first.run("backup", "-o", backup).exits(1).err()).contains("a server is using");
    }

    assertThat(first.ok("backup", "-o", backup)).contains("signing key", "not encrypted");
    assertThat(first.run("restore", backup).exits(2).err()).contains("not an empty folder");
    FileSystemUtils.deleteRecursively(folder.resolve("first"));
    assertThat(second.ok("restore", "--check", backup)).contains("is whole");
    assertThat(folder.resolve("second")).doesNotExist();
    second.ok("restore", backup);

    try (Server server = new Server(folder.resolve("second"))) {
      Api api = server.api();
      assertThat(second.ok("secret", "ls")).contains("KEPT");
      api.approveNext("reviewed");
      api.approveNext("held");
      api.await("held", "in_review");
      api.approveNext("held");
      api.awaitClosed("reviewed", "delivered");
      api.awaitClosed("held", "delivered");
      assertThat(api.get("/v1/evidence/held/patch").text())
          .contains("b/now", "b/link", "mode 120000")
          .doesNotContain("a/greeting.txt");
      for (String run : List.of("closed", "reviewed", "held")) {
        String bundle = folder.resolve(run + ".tar.gz").toString();
        second.ok("evidence", "export", run, "-o", bundle);
        second.ok("evidence", "verify", bundle, "--key", keys.toString());
      }
    }
  }

  private Cli at(String home) {
    return new Cli(Map.of("CORDON_HOME", folder.resolve(home).toString()));
  }
}
