package dev.cordon.system.forge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForgeCrashIT {
  @Test
  void aCrashAsTheForgeOpensThePullRequestMakesNoSecondOne(@TempDir Path folder)
      throws IOException {
    try (Server server =
            new Server(
                folder.resolve("home"),
                Map.of("CORDON_PUBLIC_URL", "https://cordon.example.com/"));
        MockForge forge = Flow.forge("github", folder, server, Flow.EDITS)) {
      Api api = server.api();
      AtomicBoolean crashed = new AtomicBoolean();
      forge.http.next(
          "POST .*/pulls",
          route -> {
            MockServer.Reply opened = route.get();
            server.kill();
            crashed.set(true);
            return opened;
          });
      String id = Flow.runOf(api, forge.label(7, "Say goodbye", ""));
      api.approveNext(id);
      Wait.until("the server has crashed", crashed::get);
      String pushed = forge.tip("agent/" + id);
      server.start();

      assertThat(api.await(id, "delivered").at("/delivery/commit").asString()).isEqualTo(pushed);
      assertThat(forge.http.calls("POST .*/pulls")).hasSize(1);
      assertThat(Flow.awaitComment(forge.comments(7), "opened"))
          .contains("https://cordon.example.com/runs/" + id);
      assertThat(forge.comments(7)).hasSize(2);
    }
  }
}
