package dev.cordon.policy.file;

import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.network.RegistryReader;
import dev.cordon.platform.secret.SecretNames;
import dev.cordon.policy.egress.EgressRules;
import dev.cordon.policy.egress.SecretRules;
import dev.cordon.policy.rule.Permission;
import dev.cordon.policy.rule.Rule;
import dev.cordon.schemas.avro.BrokeredSecret;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.PackageLimits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Reads the {@code network}, {@code packages} and {@code secrets} sections. */
final class EgressReader {
  private EgressReader() {}

  static EgressRules read(Value network, Value packages, Value secrets) {
    Mapping section =
        packages.mapping(
            "managers",
            "lockfile",
            "install_scripts",
            "trusted_scripts",
            "deny",
            "min_release_age",
            "system",
            "registries");
    return new EgressRules(
        NetworkReader.read(network),
        packages.isEmpty() ? EgressRules.NO_LIMITS : limits(section),
        section.list("registries").stream().map(RegistryReader::read).distinct().toList(),
        secrets(secrets.mapping("expose", "broker", "deny")));
  }

  private static PackageLimits limits(Mapping section) {
    if (section.get("managers").filter(Value::isEmpty).isPresent()) {
      throw section
          .require("managers")
          .error(
              "'packages.managers' is empty; to allow no packages, allow no registry under 'network'");
    }
    return new PackageLimits(
        section.list("managers").stream().map(RegistryReader::manager).distinct().toList(),
        patterns(section.list("deny")),
        ruling(
            section
                .get("lockfile")
                .map(word -> word.oneOf("optional", "require_approval", "required"))
                .orElse("optional")),
        ruling(section.get("install_scripts").map(EgressReader::word).orElse("auto_allow")),
        patterns(section.list("trusted_scripts")),
        section.get("min_release_age").map(Value::duration).orElse(Duration.ZERO).toMillis(),
        ruling(section.get("system").map(EgressReader::word).orElse("require_approval")));
  }

  private static String word(Value value) {
    return value.oneOf("auto_allow", "require_approval", "deny");
  }

  private static Decision ruling(String word) {
    return switch (word) {
      case "auto_allow", "optional" -> Decision.allow;
      case "require_approval" -> Decision.ask;
      default -> Decision.deny;
    };
  }

  private static List<String> patterns(List<Value> items) {
    for (Value item : items) {
      if (!item.text().matches("[\\w@/:.*+!~-]{1,250}")) {
        throw item.error(
            "a package is written [MANAGER:]NAME[@VERSION], with * for any characters and no range");
      }
    }
    return items.stream().map(Value::text).distinct().toList();
  }

  private static SecretRules secrets(Mapping section) {
    Set<String> exposed = new LinkedHashSet<>();
    Map<String, List<Permission>> forCommands = new TreeMap<>();
    for (Value item : section.list("expose")) {
      Optional<Mapping> keys =
          item.isMapping() ? Optional.of(item.mapping("name", "commands")) : Optional.empty();
      String name = SecretNames.read(keys.map(given -> given.require("name")).orElse(item));
      if (exposed.contains(name) || forCommands.containsKey(name)) {
        throw item.error(name + " is exposed twice; keep one");
      }
      keys.flatMap(given -> given.get("commands"))
          .ifPresentOrElse(
              commands ->
                  forCommands.put(
                      name, commands.list().stream().map(EgressReader::permission).toList()),
              () -> exposed.add(name));
    }
    List<BrokeredSecret> brokered = new ArrayList<>();
    for (Value item : section.list("broker")) {
      Mapping keys = item.mapping("name", "host");
      String name = SecretNames.read(keys.require("name"));
      if (exposed.contains(name) || forCommands.containsKey(name)) {
        throw item.error(name + " is both exposed and brokered; keep one");
      }
      brokered.add(
          new BrokeredSecret(
              name,
              NetworkReader.target(keys.require("host"), keys.require("host").text()).host()));
    }
    for (Value item : section.list("deny")) {
      if (!SecretNames.isValid(item.text().replace('*', '_'))) {
        throw item.error(SecretNames.RULE + "; here * stands for any characters");
      }
    }
    return new SecretRules(
        List.copyOf(exposed),
        forCommands,
        brokered,
        section.list("deny").stream().map(Value::text).toList());
  }

  private static Permission permission(Value command) {
    try {
      return new Permission(Rule.of(command.text().strip()));
    } catch (IllegalArgumentException e) {
      throw command.error("the rule " + InputError.quote(command.text()) + " " + e.getMessage());
    }
  }
}
