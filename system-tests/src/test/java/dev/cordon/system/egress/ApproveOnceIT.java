package dev.cordon.system.egress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

@ExtendWith(SharedServer.class)
class ApproveOnceIT {
  @Test
  void aConnectionOrRequestThatIsApprovedOnceAsksAgain(Server server) throws IOException {
    Api api = server.api();
    try (Site site = Site.plain().put("/a", "hello");
        Driven run =
            Driven.start(
                server,
                Optional.empty(),
                "network",
                Map.of(
                    "require_approval",
                    List.of(site.rule("whole.test"), site.rule("part.test", "paths", "/a"))))) {
      for (String host : List.of("whole", "part")) {
        api.begin(
            run.id(),
            host,
            "curl -sS http://%1$s.test/a; curl -sS http://%1$s.test/a".formatted(host));
        JsonNode first = api.pending(run.id());
        api.post(
                "/v1/approvals/" + first.get("id").asString() + "/decision",
                Map.of(
                    "decision",
                    "approve",
                    "digest",
                    first.get("digest").asString(),
                    "scope",
                    "once"))
            .expect(200);
        api.decide(api.pending(run.id()), "reject", "once was enough").expect(200);

        assertThat(api.awaitCommand(run.id(), host, "exited").get("stdout").asString())
            .startsWith("hello")
            .contains("once was enough");
      }
      assertThat(site.asked).hasSize(2);
    }
  }
}
