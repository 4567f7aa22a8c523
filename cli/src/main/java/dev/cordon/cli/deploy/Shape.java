package dev.cordon.cli.deploy;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * What a site is for, and where its parts are. No value can hold what would end a line or a word in
 * one of the files that it goes into.
 *
 * @param given by the name of its option, such as {@code url}
 */
public record Shape(Target target, Map<String, String> given) {
  /** The services that are no part of a node, in the order of their ports. */
  public static final List<String> SERVICES = List.of("gateway", "policy", "evidence", "review");

  /** How far above a process's port its metrics are. */
  public static final int METRICS = 2000;

  static final String HOST =
      "[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?(\\.[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?){0,20}";
  static final String PORT =
      "([1-9][0-9]{0,3}|[1-5][0-9]{4}|6[0-4][0-9]{3}|65[0-4][0-9]{2}|655[0-2][0-9]|6553[0-5])";

  private static final int VERSION = 1;
  private static final String SERVER = HOST + "(:" + PORT + ")?";
  private static final String BROKER = HOST + ":" + PORT;

  /** What runs the processes. Compose also runs Kafka, the registry and the stores. */
  public enum Target {
    compose,
    kubernetes,
    systemd
  }

  private record Option(
      String name, String form, String example, Set<Target> fits, boolean required) {}

  private static final Set<Target> ANY = Set.of(Target.values());
  private static final Set<Target> OUTSIDE = Set.of(Target.kubernetes, Target.systemd);
  private static final List<Option> OPTIONS =
      List.of(
          new Option("url", "https://" + SERVER, "https://cordon.example.com", ANY, true),
          new Option("previews", HOST, "example-previews.net", ANY, false),
          new Option("kafka", BROKER + "(," + BROKER + "){0,20}", "k1:9093,k2:9093", OUTSIDE, true),
          new Option("sasl", "PLAIN|SCRAM-SHA-(256|512)", "SCRAM-SHA-512", OUTSIDE, false),
          new Option(
              "schema-registry",
              "https?://" + SERVER + "(/[\\w./-]+)?",
              "https://registry.example.com",
              OUTSIDE,
              true),
          new Option(
              "database",
              "jdbc:postgresql://[\\w.,:/?&=%-]+",
              "jdbc:postgresql://db.example.com/cordon?sslmode=verify-full&sslrootcert=trust.pem",
              OUTSIDE,
              true),
          new Option(
              "blobs", "s3://[a-z0-9.-]{3,63}/[\\w./-]*\\w", "s3://team/cordon", OUTSIDE, true),
          new Option("s3-endpoint", "https?://" + SERVER, "https://s3.example.com", OUTSIDE, false),
          new Option("s3-region", "[a-z0-9-]+", "eu-west-1", OUTSIDE, false),
          new Option(
              "images",
              SERVER + "(/[a-z0-9._/-]*[a-z0-9])?:\\w[\\w.-]*",
              "images.example.com/team:0.1.0",
              Set.of(Target.kubernetes),
              true),
          new Option(
              "first-port", "[1-5][0-9]{4}|[2-9][0-9]{3}", "7470", Set.of(Target.systemd), false));

  /** As in {@code deploy/compose.yaml}. */
  private static final Map<String, String> COMPOSE =
      Map.of(
          "kafka", "kafka:9093",
          "schema-registry", "https://proxy:8444",
          "s3-endpoint", "https://proxy:8445",
          "blobs", "s3://cordon/team",
          "database",
              "jdbc:postgresql://postgres:5432/cordon?sslmode=verify-full&sslrootcert=trust.pem");

  public Shape {
    given = Map.copyOf(given);
    for (Option option : OPTIONS) {
      String value = given.get(option.name());
      if (value != null && !option.fits().contains(target)) {
        throw usage("--%s does not go with --for %s".formatted(option.name(), target));
      }
      boolean needed = option.required() && option.fits().contains(target);
      if (value == null ? needed : !value.matches(option.form())) {
        throw usage("give --%s in the form %s".formatted(option.name(), option.example()));
      }
    }
    String host = "." + hostOf(given.getOrDefault("url", ""));
    String previews = given.get("previews");
    if (previews != null && (host.endsWith("." + previews) || previews.endsWith(host))) {
      throw usage("--previews serves agents' pages, so it needs a domain apart from --url");
    }
  }

  static Shape parse(byte[] bytes) {
    Json stored = Json.parse(bytes);
    if (stored.number("version") != VERSION) {
      throw Problem.badInput("bad_site", "another version of Cordon wrote this site; use that one");
    }
    Map<String, String> given = new TreeMap<>();
    stored.get("options").fields().forEach((name, value) -> given.put(name, value.text()));
    return new Shape(Target.valueOf(stored.text("for")), given);
  }

  String json() {
    return Json.object()
            .with("version", VERSION)
            .with("for", target.name())
            .with("options", new TreeMap<>(given))
        + "\n";
  }

  Optional<String> find(String name) {
    return Optional.ofNullable(
        target == Target.compose ? COMPOSE.getOrDefault(name, given.get(name)) : given.get(name));
  }

  String get(String name) {
    return find(name).orElseThrow();
  }

  String host() {
    return hostOf(get("url"));
  }

  /** The URL's, if it names one. */
  Optional<Integer> publicPort() {
    return Optional.of(URI.create(get("url")).getPort()).filter(port -> port > 0);
  }

  int port(String service) {
    return find("first-port").map(Integer::valueOf).orElse(7470) + SERVICES.indexOf(service);
  }

  int previewPort() {
    return port("gateway") + SERVICES.size();
  }

  /** Under systemd the proxy is on the services' own machine, since that hop has no TLS. */
  String address() {
    return target == Target.systemd ? "127.0.0.1" : "0.0.0.0";
  }

  static Problem usage(String message) {
    return Problem.badInput("usage", message);
  }

  private static String hostOf(String url) {
    return url.replaceFirst("^https://", "").replaceFirst(":.*", "");
  }
}
