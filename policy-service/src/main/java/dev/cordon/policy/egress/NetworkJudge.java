package dev.cordon.policy.egress;

import dev.cordon.platform.network.Objection;
import dev.cordon.platform.network.Scopes;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.NetworkAccess;
import dev.cordon.schemas.avro.NetworkGrant;
import dev.cordon.schemas.avro.PackageFile;
import dev.cordon.schemas.avro.RequestScope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Weighs one access. The strictest rule that covers it wins. */
final class NetworkJudge {

  private static final RequestScope EVERYTHING = new RequestScope(List.of(), List.of());

  private record Listed(Decision decision, HostRule rule) {}

  private final EgressRules rules;
  private final String action;
  private final NetworkAccess access;
  private final String place;

  /** The rules for this host and port, strictest first. */
  private final List<Listed> listed = new ArrayList<>();

  NetworkJudge(EgressRules rules, String action, NetworkAccess access, Set<String> classes) {
    this.rules = rules;
    this.action = action;
    this.access = access;
    place = NetworkRules.place(access);
    list(Decision.deny, rules.network().deny(), classes);
    list(Decision.ask, rules.network().ask(), classes);
    list(Decision.allow, rules.allowing(), classes);
  }

  ActionDecided decide() {
    if (access.getDownload().isPresent()) {
      return download(access.getDownload().get());
    }
    if (access.getMethod().isEmpty() && isOpened()) {
      return answer(
          Decision.allow,
          NetworkRules.BY_REQUEST,
          "Each request to " + place + " is decided.",
          grant(Optional.empty(), List.of()));
    }
    for (int i = 0; i < listed.size(); i++) {
      Listed found = listed.get(i);
      if (covers(found)) {
        String name = found.rule().name();
        String reason =
            switch (found.decision()) {
              case allow -> "The rule '" + name + "' allows " + what() + ".";
              case ask ->
                  "The rule '"
                      + name
                      + "' asks before "
                      + what()
                      + ". An approval covers all that the rule names on this host, for the rest of the run.";
              case deny, unknown ->
                  "The policy refuses " + what() + ": '" + name + "' is under network.deny.";
            };
        return answer(
            found.decision(), name, reason, grant(Optional.of(found.rule()), listed.subList(0, i)));
      }
    }
    Decision fallback = access.getTcp() ? Decision.deny : rules.network().fallback();
    String reason =
        switch (fallback) {
          case allow -> "No rule names " + what() + ", and the default allows it.";
          case ask ->
              "No rule names " + what() + ". An approval covers this host for the rest of the run.";
          case deny, unknown ->
              "The policy refuses "
                  + what()
                  + ". This rule under network.allow would allow it: "
                  + remedy();
        };
    return answer(fallback, NetworkRules.DEFAULT, reason, grant(Optional.empty(), listed));
  }

  private ActionDecided download(PackageFile file) {
    List<Objection> objections = Objection.to(file, rules.packages());
    NetworkGrant grant = grant(Optional.empty(), List.of());
    if (objections.isEmpty()) {
      return answer(Decision.allow, "packages", "No limit on packages covers it.", grant);
    }
    Objection first = objections.get(0);
    return first.denies()
        ? answer(Decision.deny, first.rule(), first.reason(), grant)
        : answer(
            Decision.ask,
            first.rule(),
            objections.stream()
                .map(each -> each.reason() + " An approval covers " + each.waiver() + ".")
                .collect(Collectors.joining(" ")),
            grant);
  }

  /** Whether something must see the requests, and some request could be let through. */
  private boolean isOpened() {
    boolean shut =
        listed.stream()
                .anyMatch(
                    each ->
                        each.decision() == Decision.deny
                            && Scopes.isEverything(each.rule().scope()))
            || (rules.network().fallback() == Decision.deny
                && listed.stream().allMatch(each -> each.decision() == Decision.deny));
    return !access.getTcp()
        && !shut
        && (listed.stream()
                .anyMatch(
                    each -> each.rule().inspect() || !Scopes.isEverything(each.rule().scope()))
            || rules.secrets().brokered().stream()
                .anyMatch(secret -> secret.getHost().equals(access.getHost()))
            || (!access.getRegistries().isEmpty()
                && !rules.packages().equals(EgressRules.NO_LIMITS)));
  }

  private boolean covers(Listed each) {
    RequestScope scope = each.rule().scope();
    return access
        .getMethod()
        .map(
            method ->
                each.decision() == Decision.allow
                    ? Scopes.covers(scope, method, access.getPath().orElse(""))
                    : Scopes.restricts(scope, method, access.getPath().orElse("")))
        .orElse(Scopes.isEverything(scope));
  }

  /** Where the host is can be said by any of its rules, so that an ask rule need not repeat it. */
  private NetworkGrant grant(Optional<HostRule> winner, List<Listed> stricter) {
    List<HostRule> all =
        Stream.concat(
                winner.stream(),
                listed.stream().filter(each -> each.decision() != Decision.deny).map(Listed::rule))
            .toList();
    boolean request = access.getMethod().isPresent() && access.getDownload().isEmpty();
    return NetworkGrant.newBuilder()
        .setPurpose(winner.map(HostRule::purpose).orElse("other"))
        .setOpened(request || isOpened())
        .setConnectTo(
            all.stream().flatMap(rule -> rule.address(access).stream()).findFirst().orElse(null))
        .setPrivateAddresses(all.stream().anyMatch(HostRule::privateAddresses))
        .setScope(request ? winner.map(HostRule::scope).orElse(EVERYTHING) : null)
        .setExcept(
            request ? stricter.stream().map(each -> each.rule().scope()).toList() : List.of())
        .setPackages(access.getRegistries().isEmpty() ? EgressRules.NO_LIMITS : rules.packages())
        .build();
  }

  private ActionDecided answer(Decision decision, String rule, String reason, NetworkGrant grant) {
    return ActionDecided.newBuilder()
        .setAction(action)
        .setDecision(decision)
        .setRule(rule)
        .setReason(reason)
        .setGrant(decision == Decision.deny ? null : grant)
        .build();
  }

  private String what() {
    return access
        .getMethod()
        .map(method -> method + " " + place + Excerpt.of(access.getPath().orElse(""), 200))
        .orElse("a connection to " + place);
  }

  private String remedy() {
    boolean fetches = access.getMethod().map(Scopes.DOWNLOADS.getMethods()::contains).orElse(true);
    return access.getRegistries().stream()
        .filter(name -> fetches && !name.startsWith(Scopes.PRIVATE))
        .findFirst()
        .map(name -> "preset:" + name)
        .or(
            () ->
                access
                    .getMethod()
                    .map(
                        method ->
                            "{host: \"%s\", methods: [%s], paths: [\"%s\"]}"
                                .formatted(
                                    place, method, Excerpt.of(access.getPath().orElse(""), 200))))
        .orElse(place);
  }

  private void list(Decision decision, List<HostRule> from, Set<String> classes) {
    boolean allowing = decision == Decision.allow;
    from.stream()
        .filter(rule -> rule.isFor(access, allowing) && rule.isFor(classes, allowing))
        .forEach(rule -> listed.add(new Listed(decision, rule)));
  }
}
