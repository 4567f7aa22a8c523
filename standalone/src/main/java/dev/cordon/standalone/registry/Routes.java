package dev.cordon.standalone.registry;

import dev.cordon.standalone.registry.Entry.Setting;
import dev.cordon.standalone.registry.Entry.Version;
import dev.cordon.standalone.registry.Refusal.Code;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import tools.jackson.databind.util.RawValue;

/** The registry's routes. Each answers with a value to be written as JSON, or a refusal. */
final class Routes {
  private final Map<String, Function<Request, Object>> routes = new LinkedHashMap<>();
  private final Subjects subjects;

  Routes(Subjects subjects) {
    this.subjects = subjects;
    routes.put("GET", r -> Map.of());
    routes.put("GET /schemas/types", r -> List.of("AVRO"));
    routes.put("GET /schemas/ids/_", r -> Map.of("schema", subjects.text(id(r))));
    routes.put("GET /schemas/ids/_/schema", r -> bare(id(r)));
    routes.put(
        "GET /schemas/ids/_/subjects",
        r -> subjects.uses(id(r)).stream().map(Version::subject).toList());
    routes.put(
        "GET /schemas/ids/_/versions",
        r -> subjects.uses(id(r)).stream().map(Routes::place).toList());

    routes.put("GET /subjects", r -> subjects.names());
    routes.put(
        "POST /subjects/_", r -> whole(subjects.lookUp(r.segment(1), r.schemaText(), r::schema)));
    routes.put(
        "POST /subjects/_/versions", r -> whole(subjects.register(r.segment(1), r.schema())));
    routes.put(
        "GET /subjects/_/versions",
        r -> subjects.versions(r.segment(1)).stream().map(Version::number).toList());
    routes.put(
        "GET /subjects/_/versions/_", r -> whole(subjects.version(r.segment(1), r.segment(3))));
    routes.put(
        "GET /subjects/_/versions/_/schema",
        r -> bare(subjects.version(r.segment(1), r.segment(3)).id()));

    routes.put(
        "POST /compatibility/subjects/_/versions",
        r -> check(r, subjects.versionsOrNone(r.segment(2))));
    routes.put("POST /compatibility/subjects/_/versions/_", r -> check(r, namedVersion(r)));

    routes.put("GET /config", r -> Map.of("compatibilityLevel", subjects.level(Setting.GLOBAL)));
    routes.put("GET /config/_", r -> Map.of("compatibilityLevel", subjectLevel(r)));
    routes.put("PUT /config", r -> setLevel(Setting.GLOBAL, r.level()));
    routes.put("PUT /config/_", r -> setLevel(r.segment(1), r.level()));
    routes.put("GET /mode", r -> Map.of("mode", "READWRITE"));
  }

  Object answer(Request request) {
    if (request.method().equals("DELETE")) {
      throw new Refusal(
          Code.NOT_PERMITTED, "nothing is deleted here: old records need their schemas");
    }
    return routes.entrySet().stream()
        .filter(route -> request.matches(route.getKey()))
        .findAny()
        .orElseThrow(() -> new Refusal(Code.NO_SUCH_ROUTE, "this registry has no such route"))
        .getValue()
        .apply(request);
  }

  /** A subject's first schema has no latest one to differ from. */
  private List<Version> namedVersion(Request request) {
    String subject = request.segment(2);
    if (request.segment(4).equals("latest") && subjects.versionsOrNone(subject).isEmpty()) {
      return List.of();
    }
    return List.of(subjects.version(subject, request.segment(4)));
  }

  private Object check(Request request, List<Version> earlier) {
    List<String> objections =
        subjects.level(request.segment(2)).objections(request.schema(), earlier);
    return request.flag("verbose")
        ? Map.of("is_compatible", objections.isEmpty(), "messages", objections)
        : Map.of("is_compatible", objections.isEmpty());
  }

  private Level subjectLevel(Request request) {
    String subject = request.segment(1);
    if (request.flag("defaultToGlobal")) {
      return subjects.level(subject);
    }
    return subjects
        .ownLevel(subject)
        .orElseThrow(() -> new Refusal(Code.LEVEL_NOT_SET, subject + " has no level of its own"));
  }

  private Object setLevel(String subject, Level level) {
    subjects.setLevel(subject, level);
    return Map.of("compatibility", level);
  }

  private static int id(Request request) {
    if (!request.segment(2).matches("[0-9]{1,9}")) {
      throw new Refusal(Code.SCHEMA_NOT_FOUND, "no schema has the id " + request.segment(2));
    }
    return Integer.parseInt(request.segment(2));
  }

  private Object bare(int id) {
    return new RawValue(subjects.text(id));
  }

  private static Map<String, Object> place(Version version) {
    return Map.of("subject", version.subject(), "version", version.number());
  }

  private Object whole(Version version) {
    Map<String, Object> whole = new LinkedHashMap<>(place(version));
    whole.put("id", version.id());
    whole.put("schema", subjects.text(version.id()));
    return whole;
  }
}
