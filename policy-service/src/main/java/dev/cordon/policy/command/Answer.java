package dev.cordon.policy.command;

import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.Decision;
import java.util.List;

/**
 * A decision and its grounds.
 *
 * @param rule a rule's text, or one of the names below when no rule of the policy gave the answer
 */
public record Answer(Decision decision, String rule, String reason) {
  /** No rule matched. */
  public static final String DEFAULT = "commands.default";

  /** The command runs no program that needs a rule. */
  public static final String BUILTIN = "shell.builtin";

  /** The text does not parse. */
  public static final String UNPARSED = "shell.unparsed";

  /** What the command runs is known only when it runs. */
  public static final String UNKNOWN = "shell.unknown";

  /** The text is past a limit. */
  public static final String LIMIT = "shell.limit";

  /** A command started the program, and no deny or ask rule stands against it. */
  public static final String STARTED = "commands.started";

  public ActionDecided toEvent(String action) {
    return new ActionDecided(action, decision, rule, reason, null, List.of());
  }
}
