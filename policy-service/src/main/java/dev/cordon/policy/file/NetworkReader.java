package dev.cordon.policy.file;

import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Spelling;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.network.Objection;
import dev.cordon.platform.network.RegistryReader;
import dev.cordon.platform.network.Scopes;
import dev.cordon.platform.network.Target;
import dev.cordon.policy.egress.HostRule;
import dev.cordon.policy.egress.NetworkRules;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.RequestScope;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;

/** Reads the {@code network} section. */
final class NetworkReader {
  /** The sandbox's port for the proxy itself. */
  private static final int PROXY_PORT = 3128;

  private static final String[] KEYS = {
    "host",
    "port",
    "purpose",
    "methods",
    "paths",
    "connect_to",
    "private",
    "listen",
    "inspect",
    "classifications"
  };

  private final Map<String, List<String>> classifications = new TreeMap<>();
  private final Map<Integer, String> listening = new HashMap<>(Map.of(PROXY_PORT, "the proxy"));

  private NetworkReader() {}

  static NetworkRules read(Value value) {
    Mapping section =
        value.mapping(
            "default", "allow", "require_approval", "deny", "classifications", "deliver_code");
    NetworkReader reader = new NetworkReader();
    section
        .get("classifications")
        .ifPresent(
            all ->
                all.entries()
                    .forEach(
                        (name, repos) ->
                            reader.classifications.put(
                                name, repos.list().stream().map(NetworkReader::repos).toList())));
    return new NetworkRules(
        DecisionWords.OF_NETWORK.fallback(section, Decision.deny),
        reader.rules(section.list("allow")),
        reader.rules(section.list("require_approval")),
        reader.rules(section.list("deny")),
        reader.classifications,
        section.get("deliver_code").map(Value::bool).orElse(false));
  }

  private static String repos(Value value) {
    if (NetworkRules.repoPattern(value.text()).isEmpty()) {
      throw value.error(
          "a classification names repositories by URL, host/path or absolute path, as in git.example.com/open/*");
    }
    return value.text();
  }

  private List<HostRule> rules(List<Value> items) {
    return items.stream().flatMap(item -> rule(item).stream()).distinct().toList();
  }

  private List<HostRule> rule(Value item) {
    if (!item.isMapping()) {
      String text = item.text().strip();
      return text.startsWith("preset:")
          ? preset(item, text.substring("preset:".length()).strip(), List.of())
          : List.of(host(item, Document.parse("defaults", "{}").mapping(KEYS)));
    }
    if (item.entries().containsKey("preset")) {
      Mapping keys = item.mapping("preset", "classifications");
      return preset(item, keys.require("preset").text(), classes(keys));
    }
    Mapping keys = item.mapping(KEYS);
    HostRule rule = host(keys.require("host"), keys);
    if (rule.listen().isPresent()) {
      if (rule.port().isEmpty()
          || rule.host().contains("*")
          || rule.inspect()
          || !Scopes.isEverything(rule.scope())) {
        throw item.error(
            "a rule with 'listen' carries plain TCP to one host and port; give 'port', and no wildcard, methods, paths or inspect");
      }
      String other = listening.putIfAbsent(rule.listen().getAsInt(), rule.name());
      if (other != null && !other.equals(rule.name())) {
        throw item.error(
            "port "
                + rule.listen().getAsInt()
                + " already leads to "
                + other
                + "; listen on another");
      }
    }
    return List.of(rule);
  }

  private static List<HostRule> preset(Value at, String name, List<String> classes) {
    String manager = name.equals("gradle") ? "maven" : name;
    if (!Objection.MANAGERS.contains(manager)) {
      throw at.error(
          "there is no network preset "
              + InputError.quote(name)
              + "; "
              + Spelling.advice(name, RegistryReader.MANAGER_NAMES));
    }
    return HostRule.downloads(manager, classes);
  }

  private HostRule host(Value at, Mapping keys) {
    String text = at.text().strip();
    if (text.matches(".*:\\d+") && keys.get("port").isPresent()) {
      throw keys.require("port").error("'host' has a port already; give one of the two");
    }
    String wildcard = text.matches("\\*(:\\d+)?") ? "*" : text.startsWith("*.") ? "*." : "";
    Target target =
        target(
            at,
            wildcard.equals("*") ? "any" + text.substring(1) : text.substring(wildcard.length()));
    return new HostRule(
        wildcard.equals("*") ? wildcard : wildcard + target.host(),
        Optional.empty(),
        text.matches(".*:\\d+") ? OptionalInt.of(target.port()) : port(keys, "port", 1),
        keys.get("purpose")
            .map(word -> word.oneOf("packages", "docs", "api", "model", "webhook", "other"))
            .orElse("other"),
        new RequestScope(
            keys.list("methods").stream().map(NetworkReader::method).toList(),
            keys.list("paths").stream().map(NetworkReader::path).toList()),
        keys.get("connect_to")
            .map(
                other ->
                    other.text().matches(".*:\\d+")
                        ? target(other, other.text()).toString()
                        : target(other, other.text()).authority(443)),
        keys.get("private").map(Value::bool).orElse(false),
        port(keys, "listen", 1024),
        keys.get("inspect").map(Value::bool).orElse(false),
        classes(keys));
  }

  private List<String> classes(Mapping keys) {
    for (Value name : keys.list("classifications")) {
      if (!classifications.containsKey(name.text())) {
        throw name.error(
            "network.classifications does not say which repositories are "
                + InputError.quote(name.text())
                + "; add it there");
      }
    }
    return keys.list("classifications").stream().map(Value::text).toList();
  }

  static Target target(Value at, String authority) {
    try {
      return Target.parse(authority, 443);
    } catch (IllegalArgumentException e) {
      throw at.error(
          at.label()
              + " takes a host such as docs.example.com, with no scheme or path: "
              + e.getMessage());
    }
  }

  private static OptionalInt port(Mapping keys, String key, int least) {
    OptionalInt port = keys.get(key).stream().mapToInt(Value::integer).findFirst();
    if (port.isPresent() && (port.getAsInt() < least || port.getAsInt() > 65535)) {
      throw keys.require(key).error("'" + key + "' is a port from " + least + " to 65535");
    }
    return port;
  }

  private static String method(Value value) {
    if (!value.text().matches("[A-Za-z-]{1,20}")) {
      throw value.error(InputError.quote(value.text()) + " is not an HTTP method such as GET");
    }
    return value.text().toUpperCase(Locale.ROOT);
  }

  private static String path(Value value) {
    if (!value.text().matches("/[^?#%;\\\\]{0,500}")) {
      throw value.error("a path starts with / and is written decoded, with no query, as in /v1/**");
    }
    return value.text();
  }
}
