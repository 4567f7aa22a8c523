package dev.cordon.cli.view;

import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import dev.cordon.platform.value.ShellWords;

/** Commands for the user to type next, under the name by which they started this one. */
public record Hints(String program) {
  /** The whole command for arguments that are already quoted. */
  public String command(String arguments) {
    return ShellWords.quote(program) + " " + arguments;
  }

  /** Shows a command with what it does. The line can be pasted as it is. */
  public void show(Screen screen, String label, String arguments, String purpose) {
    String command = command(arguments);
    screen
        .label(label)
        .add(Style.TYPED, command)
        .add(" ".repeat(Math.max(2, 36 - command.length())))
        .add(Style.QUIET, "# " + purpose)
        .end();
  }
}
