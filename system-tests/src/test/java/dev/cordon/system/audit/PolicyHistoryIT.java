package dev.cordon.system.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.json.Json;
import dev.cordon.system.harness.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Policies tried on past runs, and rules drawn from them. */
class PolicyHistoryIT extends WithHistory {
  @Test
  void underItsOwnPolicyNoDecisionOfAnyRunChanges() throws IOException {
    JsonNode own = json(cli, "policy", "replay");
    JsonNode given = replayUnder(policy);

    assertThat(own.get("runs").asInt()).isEqualTo(12);
    assertThat(given.get("decided").asInt())
        .isGreaterThan(Collections.frequency(api.eventTypes("busy"), "ActionDecided"));
    assertThat(List.of(own, given))
        .allSatisfy(
            replay -> {
              assertThat(replay.get("changed")).isEmpty();
              assertThat(replay.get("unsure")).isEmpty();
            });
  }

  @Test
  void aDraftIsTriedOnEveryKindOfActionWithTheNewlyAllowedFirst() throws IOException {
    Map<String, Object> draft = new HashMap<>(policy);
    draft.remove("secrets");
    draft.put("commands", Map.of("default", "auto_allow", "deny", "uname"));
    draft.put(
        "network",
        Map.of("allow", List.of("other.test", Map.of("host", "docs.test", "paths", "/a"))));
    draft.put(
        "packages",
        Map.of(
            "deny",
            "tiny-lib",
            "registries",
            ((Map<?, ?>) policy.get("packages")).get("registries")));
    draft.put("workspace", Map.of("readonly_paths", "src"));
    Map<TopicPartition, Long> before = ends();

    List<String> changed =
        replayUnder(draft)
            .get("changed")
            .valueStream()
            .map(
                each ->
                    Stream.of("was", "now", "kind", "action")
                        .map(key -> each.get(key).asString())
                        .collect(Collectors.joining(" ")))
            .toList();

    // Some builds of pip ask uname for the system's name.
    assertThat(changed)
        .filteredOn(line -> !line.endsWith("uname -rs"))
        .containsExactly(
            "deny allow program whoami",
            "deny allow command whoami",
            "deny allow connection other.test",
            "ask allow command date -u",
            "allow deny secret FIXTURE",
            "allow deny program uname -s",
            "allow deny connection GET docs.test/b",
            "allow deny package pip:tiny-lib@1.0",
            "ask deny change the change of round 1, to 2 files");
    assertThat(ends()).isEqualTo(before);
  }

  @Test
  void aSuggestionIsADiffThatSettlesWhatWasAnsweredAndNoMore() throws IOException {
    String source =
        "# Ours.\ncommands:\n  default: auto_allow\n  require_approval:\n    - date  # clocks\n";
    Path file = file("team.yaml", source);
    JsonNode proposal =
        api.post("/v1/policies/suggest?name=team.yaml&min_runs=2", source).expect(200).json();

    assertThat(proposal.get("suggestions"))
        .extracting(
            each ->
                each.get("action").asString()
                    + " "
                    + each.get("decision").asString()
                    + " "
                    + each.get("runs"))
        .containsExactly(
            "date -I allow [\"answered-1\",\"answered-2\"]",
            "date -R deny [\"answered-1\",\"answered-2\"]");
    assertThat(cli.ok("policy", "suggest", "--policy", file.toString()))
        .contains("No rule to propose");
    assertThat(cli.ok("policy", "suggest", "--policy", file.toString(), "--min-runs", "2"))
        .contains("approved in 2 runs: answered-1, answered-2", "+++ ");
    Programs.run(
        folder, "git", "apply", file("team.patch", proposal.get("diff").asString()).toString());
    assertThat(file).content().startsWith("# Ours.").contains("# clocks");
    assertThat(Stream.of("date -I", "date -R", "date", "date -I tomorrow"))
        .extracting(
            text ->
                Json.MAPPER
                    .readTree(
                        cli.ok(
                            "policy", "check", "--json", "--policy", file.toString(), "--", text))
                    .get("decision")
                    .asString())
        .containsExactly("allow", "deny", "ask", "ask");
  }

  private static JsonNode replayUnder(Map<String, Object> draft) throws IOException {
    Path file = file("draft.json", new String(Json.bytes(draft), UTF_8));
    return json(cli, "policy", "replay", "--policy", file.toString(), "--run", "busy");
  }
}
