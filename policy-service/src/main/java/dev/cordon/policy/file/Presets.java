package dev.cordon.policy.file;

import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Spelling;
import dev.cordon.platform.document.Value;
import java.util.List;

/**
 * Named lists of rules. Each is written for allowing or for restricting, which match differently.
 */
final class Presets {
  static final List<String> ALLOWING = List.of("read-only");
  static final List<String> RESTRICTING =
      List.of(
          "new-dependencies",
          "publishing",
          "deployment",
          "migrations",
          "destructive",
          "remote-scripts");

  private Presets() {}

  static List<Value> find(Value at, String name, List<String> usable) {
    if (usable.contains(name)) {
      return Document.parse("preset:" + name, BuiltIns.resource("presets/" + name + ".yaml"))
          .list();
    }
    if (ALLOWING.contains(name) || RESTRICTING.contains(name)) {
      String lists = ALLOWING.contains(name) ? "auto_allow" : "require_approval or deny";
      throw at.error("the preset '" + name + "' belongs under " + lists + "; move it there");
    }
    throw at.error(
        "there is no preset " + InputError.quote(name) + "; " + Spelling.advice(name, usable));
  }
}
