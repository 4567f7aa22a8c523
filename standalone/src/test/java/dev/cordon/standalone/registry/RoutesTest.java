package dev.cordon.standalone.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class RoutesTest {
  private static final String NAME = "{'name':'name','type':'string'}";
  private static final String AGE = "{'name':'age','type':'int'}";

  private final List<Entry> stored = new ArrayList<>();
  private Routes routes = new Routes(new Subjects(List.of(), stored::add));

  @Test
  void oneSchemaHasOneIdUnderEverySubject() {
    assertThat(register("a", record(NAME))).isEqualTo(1);
    assertThat(register("b", record(AGE))).isEqualTo(2);
    assertThat(register("c", " " + record(NAME))).isEqualTo(1);
    assertThat(register("a", record(NAME))).isEqualTo(1);

    assertThat(get("/schemas/ids/1/subjects")).hasToString("[\"a\",\"c\"]");
    assertThat(get("/subjects/a/versions")).hasToString("[1]");
    assertThat(get("/schemas/ids/2/schema").at("/fields/0/name").asString()).isEqualTo("age");
  }

  @Test
  void storedEntriesRebuildTheRegistry() {
    register("a%2Fb", record(NAME));
    call("PUT", "/config/a%2Fb", "{\"compatibility\":\"none\"}");
    register("a%2Fb", record(AGE));

    routes = new Routes(new Subjects(List.copyOf(stored), stored::add));

    assertThat(get("/subjects")).hasToString("[\"a/b\"]");
    assertThat(get("/subjects/a%2Fb/versions/latest").get("version").asInt()).isEqualTo(2);
    assertThat(get("/config/a%2Fb").get("compatibilityLevel").asString()).isEqualTo("NONE");
    assertThat(register("other", "'string'")).isEqualTo(3);
  }

  @Test
  void aSchemaThatWasNotStoredIsNotServed() {
    routes =
        new Routes(
            new Subjects(
                List.of(),
                entry -> {
                  throw new IllegalStateException("disk full");
                }));

    assertThatThrownBy(() -> register("a", record(NAME))).hasMessage("disk full");
    assertThat(get("/subjects")).isEmpty();
  }

  @Test
  void unionsEnumsAndRecordsMayGrowAtTheEnd() {
    String field =
        "{'name':'body','type':[%s]},"
            + "{'name':'kind','type':{'type':'enum','name':'K','symbols':[%s],'default':'x'}}";
    register("a", record(field.formatted("'int'", "'x'")));
    register("a", record(field.formatted("'int','string'", "'x'")));
    register("a", record(field.formatted("'int','string'", "'x','y'")));
    register(
        "a",
        record(
            field.formatted("'int','string'", "'x','y'")
                + ",{'name':'n','type':'int','default':0}"));

    assertThat(get("/subjects/a/versions")).hasToString("[1,2,3,4]");
  }

  @Test
  void aNewFieldWithoutADefaultIsRefusedByName() {
    register("a", record(NAME));
    String grown = record(NAME + "," + AGE);

    JsonNode check =
        call("POST", "/compatibility/subjects/a/versions/latest?verbose=true", body(grown));
    assertThat(check.get("is_compatible").asBoolean()).isFalse();
    assertThatThrownBy(() -> register("a", grown))
        .hasMessageContaining("age")
        .isInstanceOfSatisfying(Refusal.class, r -> assertThat(r.code.status()).isEqualTo(409));
  }

  @ParameterizedTest
  @CsvSource({"BACKWARD,true", "BACKWARD_TRANSITIVE,false", "FULL,true", "FULL_TRANSITIVE,false"})
  void onlyTransitiveLevelsLookPastTheLatestVersion(String level, boolean compatible) {
    register("a", record(NAME));
    register("a", record(NAME + ",{'name':'age','type':'int','default':0}"));
    call("PUT", "/config", "{\"compatibility\":\"" + level + "\"}");

    JsonNode check =
        call("POST", "/compatibility/subjects/a/versions", body(record(NAME + "," + AGE)));

    assertThat(check.get("is_compatible").asBoolean()).isEqualTo(compatible);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          GET    | /subjects/nope/versions   |                            | 40401
          GET    | /subjects/a/versions/2    |                            | 40402
          GET    | /schemas/ids/9            |                            | 40403
          POST   | /subjects/a               | {"schema":"\\"int\\""}     | 40403
          GET    | /config/a                 |                            | 40408
          POST   | /subjects/a/versions      | {"schema":"{"}             | 42201
          POST   | /subjects/a/versions      | {"schema":"\\"Unknown\\""} | 42201
          POST   | /subjects/a/versions      | []                         | 42201
          GET    | /subjects/a/versions/0    |                            | 42202
          PUT    | /config                   | {"compatibility":"MOSTLY"} | 42203
          DELETE | /subjects/a               |                            | 42205
          POST   | /subjects/a%0Ab/versions  | {"schema":"\\"int\\""}     | 42208
          POST   | /subjects/a/versions      | {                          | 400
          GET    | /nothing                  |                            | 404
          """)
  void refusalsCarryConfluentsCodes(String method, String path, String body, int code) {
    register("a", record(NAME));

    assertThatThrownBy(() -> call(method, path, body == null ? "" : body))
        .isInstanceOfSatisfying(Refusal.class, r -> assertThat(r.code.number).isEqualTo(code));
  }

  private static String record(String fields) {
    return "{'type':'record','name':'Person','fields':[" + fields + "]}";
  }

  private static String body(String schema) {
    return JsonMapper.shared().writeValueAsString(Map.of("schema", schema.replace('\'', '"')));
  }

  private int register(String subject, String schema) {
    return call("POST", "/subjects/" + subject + "/versions", body(schema)).get("id").asInt();
  }

  private JsonNode get(String path) {
    return call("GET", path, "");
  }

  private JsonNode call(String method, String path, String body) {
    Object answer = routes.answer(new Request(method, URI.create(path), body));
    return JsonMapper.shared().readTree(JsonMapper.shared().writeValueAsString(answer));
  }
}
