package dev.cordon.policy.command;

import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.run.SandboxPath;
import java.util.List;

/**
 * Every fact that a command's decision uses.
 *
 * @param gated whether an exec gate will check each program as it starts
 */
public record Request(
    String text, String cwd, List<String> envNames, List<String> path, boolean gated) {
  public static Request of(CommandRequested event) {
    return new Request(
        event.getText(), event.getCwd(), event.getEnvNames(), event.getPath(), event.getGated());
  }

  /** A command in the checkout, with no variables, no folders of its own and no gate. */
  public static Request of(String text) {
    return of(text, false);
  }

  public static Request of(String text, boolean gated) {
    return new Request(text, SandboxPath.PROJECT.value(), List.of(), List.of(), gated);
  }
}
