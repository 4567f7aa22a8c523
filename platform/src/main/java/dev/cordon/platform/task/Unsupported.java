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
    if (task.get("agent").filter(name -> !name.text().equals("external")).isPresent()) {
      Value agent = task.require("agent");
      throw error(
          agent,
          "the agent " + InputError.quote(agent.text()),
          "use 'agent: external' and drive the run over HTTP, or give 'commands'");
    }
  }

  private static InputError error(Value at, String what, String advice) {
    return at.error(what + " is not supported yet; " + advice);
  }
}
