package dev.cordon.system.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.identity.RouteTable;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Contract;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The description against the table of routes, and the check that every system test relies on. */
class OpenApiTest {
  @Test
  void itHasTheTablesRoutesWithTheirRights() {
    List<String> described = new ArrayList<>();
    for (Contract.Operation operation : Contract.operations()) {
      String right = operation.described().get("x-right").asString();
      described.add(operation.route() + " " + right);
      assertThat(operation.described().has("security")).isEqualTo(right.equals("open"));
    }
    List<String> named = new ArrayList<>();
    for (JsonNode group : Contract.DESCRIPTION.get("x-other-routes")) {
      group.get("routes").forEach(route -> named.add(route.asString()));
    }
    // The probes are answered before any route is chosen.
    List<String> served = new ArrayList<>(List.of("GET /healthz open", "GET /readyz open"));
    for (RouteTable.Route route : RouteTable.all()) {
      String name = route.method() + " " + route.path().replace("?run", "");
      if (name.contains(" /v1/") || !named.remove(name)) {
        served.add(name + " " + route.right());
      }
    }
    assertThat(described).containsExactlyInAnyOrderElementsOf(served);
    assertThat(named).as("named, and not served").isEmpty();
  }

  @Test
  void everyReferenceLeadsSomewhereInTheDocument() {
    assertThat(Contract.DESCRIPTION.findValuesAsString("$ref"))
        .isNotEmpty()
        .allMatch(to -> to.startsWith("#/") && Contract.DESCRIPTION.at(to.substring(1)).isObject());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          GET /v1/runs/r/ports/1     |            | 200 | {"port":1}                       | 'open' not found
          GET /v1/runs/r/ports/1     |            | 200 | {"port":1,"open":true,"more":1}  | more
          GET /v1/runs/r/ports/1     |            | 200 | {"port":"1","open":true}         | integer expected
          GET /v1/runs/r/ports/1     |            | 201 | {"port":1,"open":true}           | status is not described
          GET /v1/runs/r/ports/1     |            | 404 | {}                               | type 'application/json'
          GET /v1/runs/r/ports/1?x=1 |            | 200 | {"port":1,"open":true}           | parameter x
          GET /v1/whoami             |            | 200 | {"name":"a","roles":["king"],"groups":[],"run":null} | roles
          POST /v1/runs              | {"id":"a"} | 201 | {}                               | request
          GET /v1/novelties          |            | 200 | {}                               | no such operation
          """)
  void theCheckSeesAMismatch(String route, String body, int status, String answer, String fault) {
    String[] words = route.split(" ", 2);
    assertThat(
            Contract.mismatches(
                words[0],
                words[1],
                body == null ? new byte[0] : body.getBytes(UTF_8),
                new Api.Answer(status, "application/json", answer.getBytes(UTF_8))))
        .anyMatch(mismatch -> mismatch.contains(fault));
  }
}
