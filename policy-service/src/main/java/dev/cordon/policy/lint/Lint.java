package dev.cordon.policy.lint;

import static dev.cordon.policy.lint.Remark.Kind.shadowed;
import static dev.cordon.policy.lint.Remark.Kind.wide;

import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.network.Wildcard;
import dev.cordon.policy.egress.SecretRules;
import dev.cordon.policy.file.Policy;
import dev.cordon.policy.file.PolicyReader;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.PackageLimits;
import dev.cordon.schemas.run.SandboxPath;
import java.util.List;

/** Reads a policy for rules that are shadowed, or wider than they look. */
public final class Lint {
  private final Policy policy;
  private final Written written;

  private Lint(Policy policy, Written written) {
    this.policy = policy;
    this.written = written;
  }

  /**
   * The remarks, in the order of their lines.
   *
   * @throws InputError if the policy cannot be read at all
   */
  public static List<Remark> of(String name, String text) {
    Lint lint = new Lint(PolicyReader.read(name, text), new Written(Document.parse(name, text)));
    new CommandLint(lint.policy.commands(), lint.written).check();
    new NetworkLint(lint.policy.egress().network(), lint.written).check();
    lint.packages();
    lint.secrets();
    lint.paths();
    return lint.written.remarks();
  }

  private void packages() {
    PackageLimits limits = policy.egress().packages();
    String key = "packages.trusted_scripts";
    for (String trusted : limits.getTrustedScripts()) {
      if (limits.getInstallScripts() == Decision.allow) {
        written.remark(
            shadowed,
            key,
            trusted,
            "Every install script runs already; set packages.install_scripts.");
      } else if (limits.getDenied().stream().anyMatch(denied -> Wildcard.name(denied, trusted))) {
        written.remark(shadowed, key, trusted, "packages.deny refuses the package itself.");
      } else if (trusted.replaceFirst("^\\w+:", "").matches("@?[^/@]*\\*.*")) {
        written.remark(
            wide, key, trusted, "Anyone can publish a package that matches; name each one.");
      }
    }
  }

  private void secrets() {
    SecretRules secrets = policy.egress().secrets();
    for (String key : List.of("secrets.expose", "secrets.broker")) {
      for (Value item : written.items(key)) {
        String name = Written.names(item).get(0).text();
        secrets.deny().stream()
            .filter(denied -> Wildcard.name(denied, name))
            .findFirst()
            .ifPresent(
                denied ->
                    written.remark(
                        shadowed,
                        key,
                        name,
                        "%s under secrets.deny always wins.".formatted(InputError.quote(denied))));
      }
    }
    secrets
        .forCommands()
        .forEach(
            (name, rules) ->
                rules.forEach(
                    rule ->
                        Reach.runsAnything(rule)
                            .ifPresent(
                                example ->
                                    written.remark(
                                        wide,
                                        "secrets.expose",
                                        name,
                                        "Any code can get it, as by %s; name the whole command."
                                            .formatted(InputError.quote(example))))));
  }

  private void paths() {
    String key = "workspace.writable_paths";
    for (Value item : written.items(key)) {
      SandboxPath path = SandboxPath.of(item.text());
      policy.changes().readonly().stream()
          .filter(readonly -> readonly.contains(path))
          .findFirst()
          .ifPresent(
              readonly ->
                  written.remark(
                      shadowed,
                      key,
                      item,
                      item.text(),
                      "It is inside %s, and readonly_paths always wins."
                          .formatted(InputError.quote(readonly.value()))));
    }
  }
}
