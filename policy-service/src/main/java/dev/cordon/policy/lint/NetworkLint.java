package dev.cordon.policy.lint;

import static dev.cordon.platform.document.InputError.quote;
import static dev.cordon.policy.lint.Remark.Kind.shadowed;
import static dev.cordon.policy.lint.Remark.Kind.wide;

import dev.cordon.platform.document.Value;
import dev.cordon.platform.network.Wildcard;
import dev.cordon.policy.egress.HostRule;
import dev.cordon.policy.egress.NetworkRules;
import dev.cordon.policy.file.PolicyReader;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.RequestScope;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;

/** The remarks on a policy's {@code network} section. */
record NetworkLint(NetworkRules rules, Written written) {
  private static final String ALLOW = "network.allow";
  private static final String ASK = "network.require_approval";
  private static final String DENY = "network.deny";

  /** Domains under which anyone can have a host. */
  private static final List<String> SHARED =
      words(
          "github.io githubusercontent.com gitlab.io s3.amazonaws.com cloudfront.net appspot.com run.app"
              + " web.app azurewebsites.net blob.core.windows.net herokuapp.com vercel.app netlify.app"
              + " pages.dev workers.dev trycloudflare.com fly.dev onrender.com ngrok.io ngrok-free.app"
              + " readthedocs.io co.uk com.au co.jp com.br");

  /** Hosts that store uploads for anyone who has an account. */
  private static final List<String> PUBLIC_STORES =
      words(
          "github.com api.github.com gist.github.com gitlab.com bitbucket.org huggingface.co"
              + " s3.amazonaws.com storage.googleapis.com pastebin.com hooks.slack.com discord.com");

  void check() {
    for (Value word : written.items("network.default")) {
      if (rules.fallback() == Decision.allow) {
        written.remark(wide, "network.default", word, word.text(), "Every host can be reached.");
      }
    }
    for (HostRule rule : rules.allow()) {
      Optional<String> shadow =
          shadowOf(rule, true, rules.deny(), DENY).or(() -> shadowOf(rule, true, rules.ask(), ASK));
      shadow.ifPresentOrElse(
          why -> remark(shadowed, ALLOW, rule, why),
          () -> {
            repeated(rule).ifPresent(why -> remark(shadowed, ALLOW, rule, why));
            width(rule).ifPresent(why -> remark(wide, ALLOW, rule, why));
          });
    }
    for (HostRule rule : rules.ask()) {
      shadowOf(rule, false, rules.deny(), DENY).ifPresent(why -> remark(shadowed, ASK, rule, why));
    }
  }

  /** A rule that says where its host is serves the ask rule that shadows it. */
  private static Optional<String> shadowOf(
      HostRule rule, boolean allowing, List<HostRule> stricter, String key) {
    return stricter.stream()
        .filter(
            other ->
                covers(other, rule) && (other.port().isEmpty() || other.port().equals(rule.port())))
        .filter(other -> !(allowing && key.equals(ASK) && saysMore(rule)))
        .findFirst()
        .map(
            other ->
                "%s under %s covers it, and the stricter rule always wins."
                    .formatted(quote(other.name()), key));
  }

  private Optional<String> repeated(HostRule rule) {
    return rules.allow().stream()
        .filter(other -> covers(other, rule) && !covers(rule, other))
        .filter(
            other ->
                other.port().equals(rule.port()) && other.listen().isEmpty() && !saysMore(rule))
        .findFirst()
        .map(other -> quote(other.name()) + " in the same list allows all that it does, and more.");
  }

  private static Optional<String> width(HostRule rule) {
    String host = rule.host();
    String domain = host.replaceFirst("^\\*\\.?", "");
    if (host.startsWith("*")
        && (!domain.contains(".")
            || SHARED.stream().anyMatch(shared -> ("." + shared).endsWith("." + domain)))) {
      return Optional.of("Anyone can own a host that matches; name each host.");
    }
    if (!rule.scope().getMethods().isEmpty() || rule.listen().isPresent()) {
      return Optional.empty();
    }
    if (PUBLIC_STORES.stream().anyMatch(store -> Wildcard.name(host, store))
        && rule.scope().getPaths().isEmpty()) {
      return Optional.of("It allows uploads to anyone's account there; give 'methods' or 'paths'.");
    }
    return List.of("docs", "packages").contains(rule.purpose())
        ? Optional.of(
            "A purpose limits nothing, so it allows uploads too; give 'methods: [GET, HEAD]'.")
        : Optional.empty();
  }

  private static boolean saysMore(HostRule rule) {
    return rule.connectTo().isPresent()
        || rule.privateAddresses()
        || rule.listen().isPresent()
        || rule.inspect();
  }

  /** Whether a rule names all the hosts, requests and repositories that another does. */
  private static boolean covers(HostRule wider, HostRule rule) {
    RequestScope all = wider.scope();
    RequestScope some = rule.scope();
    return wider.registry().equals(rule.registry())
        && Wildcard.name(wider.host(), rule.host())
        && within(some.getMethods(), all.getMethods(), String::equals)
        && within(
            some.getPaths(),
            all.getPaths(),
            (pattern, path) -> Wildcard.path(pattern, path.replace("**", "*/*")))
        && within(rule.classifications(), wider.classifications(), String::equals);
  }

  /** An empty list means all. */
  private static boolean within(
      List<String> some, List<String> all, BiPredicate<String, String> covers) {
    return all.isEmpty()
        || (!some.isEmpty()
            && some.stream().allMatch(one -> all.stream().anyMatch(it -> covers.test(it, one))));
  }

  /** A rule's item is found by reading each item as a policy of its own. */
  private void remark(Remark.Kind kind, String key, HostRule rule, String message) {
    String classes =
        written.items("network.classifications").stream()
            .map(Value::toJson)
            .findFirst()
            .orElse("{}");
    for (Value item : written.items(key)) {
      String alone =
          "{\"network\": {\"classifications\": %s, \"allow\": [%s]}}"
              .formatted(classes, item.toJson());
      if (PolicyReader.read(key, alone).egress().network().allow().contains(rule)) {
        written.remark(kind, key, item, rule.name(), message);
        return;
      }
    }
  }

  private static List<String> words(String text) {
    return List.of(text.split(" ", -1));
  }
}
