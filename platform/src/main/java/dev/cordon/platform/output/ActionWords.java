package dev.cordon.platform.output;

import dev.cordon.platform.network.Target;
import dev.cordon.platform.value.ShellWords;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.McpCall;
import dev.cordon.schemas.avro.NetworkAccess;
import dev.cordon.schemas.avro.Program;
import dev.cordon.schemas.run.Action;

/** What an action is, in a line for a reviewer. */
public final class ActionWords {
  private ActionWords() {}

  public static String of(Action action) {
    if (action.subject() instanceof CommandRequested command) {
      return command.getText();
    }
    if (action.subject() instanceof Program program) {
      return ShellWords.join(program.getArguments());
    }
    if (action.subject() instanceof McpCall call) {
      return of(call);
    }
    if (action.subject() instanceof NetworkAccess access) {
      return access
          .getDownload()
          .map(file -> "install " + file.getName() + " " + file.getVersion())
          .orElse(
              access.getMethod().orElse("connect to")
                  + " "
                  + new Target(access.getHost(), access.getPort())
                  + access.getPath().orElse(""));
    }
    return action.id();
  }

  public static String of(McpCall call) {
    return call.getServer() + "." + call.getTool();
  }
}
