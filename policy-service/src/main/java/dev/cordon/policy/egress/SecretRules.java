package dev.cordon.policy.egress;

import dev.cordon.platform.network.Wildcard;
import dev.cordon.policy.command.Request;
import dev.cordon.policy.rule.Permission;
import dev.cordon.policy.rule.Trust;
import dev.cordon.policy.shell.TooComplex;
import dev.cordon.policy.survey.Invocation;
import dev.cordon.policy.survey.Survey;
import dev.cordon.schemas.avro.BrokeredSecret;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * A policy's {@code secrets} section. What {@code deny} names is in none of the other lists.
 *
 * @param forCommands for each secret, the commands that get it
 */
public record SecretRules(
    List<String> exposed,
    Map<String, List<Permission>> forCommands,
    List<BrokeredSecret> brokered,
    List<String> deny) {
  public SecretRules {
    Predicate<String> allowed =
        name -> deny.stream().noneMatch(pattern -> Wildcard.name(pattern, name));
    exposed = exposed.stream().filter(allowed).toList();
    forCommands = new TreeMap<>(forCommands);
    forCommands.keySet().removeIf(allowed.negate());
    brokered = brokered.stream().filter(secret -> allowed.test(secret.getName())).toList();
  }

  /**
   * The secrets that a command gets: those whose rules name all that it runs, in text that expands
   * nothing.
   */
  public List<String> grantedTo(Request request) {
    if (forCommands.isEmpty() || request.text().contains("$") || request.text().contains("`")) {
      return List.of();
    }
    Survey survey;
    try {
      survey = Survey.of(request.text(), request.cwd(), request.envNames());
    } catch (TooComplex e) {
      return List.of();
    }
    Trust trust = new Trust(request.path(), survey.variables());
    List<Invocation> calls =
        survey.invocations().stream()
            .filter(call -> call.role() != Invocation.Role.BUILTIN || !call.program().is("cd"))
            .toList();
    return forCommands.entrySet().stream()
        .filter(
            secret ->
                survey.doubts().isEmpty()
                    && !calls.isEmpty()
                    && calls.stream()
                        .allMatch(
                            call ->
                                secret.getValue().stream()
                                    .anyMatch(rule -> rule.allows(call, trust))))
        .map(Map.Entry::getKey)
        .toList();
  }
}
