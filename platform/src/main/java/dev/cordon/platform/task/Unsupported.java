package dev.cordon.platform.task;

import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;

/** The parts of a task that this version cannot carry out. Each is refused, never ignored. */
final class Unsupported {
  private Unsupported() {}

  static void refuse(Mapping task) {
    if (task.get("deliver").filter(kind -> kind.text().equals("pull_request")).isPresent()) {
      throw error(task.require("deliver"), "'deliver: pull_request'", "use 'branch' or 'patch'");
    }
  }

  private static InputError error(Value at, String what, String advice) {
    return at.error(what + " is not supported yet; " + advice);
  }
}
