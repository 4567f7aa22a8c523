package dev.cordon.executor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.executor.sandbox.CommandSpec;
import dev.cordon.executor.sandbox.Fittings;
import dev.cordon.platform.agent.Installation;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.value.ShellWords;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the known CLIs have in common. Their shell is the guest's relay, and their PATH holds
 * nothing else, so a call that went past the hook has nothing to run in. Nor do they find git,
 * which would run whatever the agent had written into the checkout's configuration.
 */
public final class Harness {
  static final String BIN = "/etc/cordon/bin";
  static final String SHELL = BIN + "/bash";

  /** The hook's program. */
  public static final String HOOK = BIN + "/cordon-hook";

  /** Close to the most milliseconds that fit a timer: 23 days. */
  static final int FOR_EVER_MS = 2_000_000_000;

  private static final String PLACE = "/.cordon/agent";
  private static final Set<String> RELAYS =
      Set.of("cordon/bin/bash", "cordon/bin/sh", "cordon/bin/zsh", "cordon/bin/cordon-hook");

  private Harness() {}

  static Fittings fittings(Installation installed, Map<String, String> files) {
    return new Fittings(files, RELAYS, Map.of(placeOf(installed), installed.root()), SHELL);
  }

  /** The prompt goes in as input, where it cannot be taken for an option. */
  static CommandSpec command(
      Installation installed,
      Setting setting,
      Cli.Start start,
      List<String> args,
      Map<String, String> own) {
    Map<String, String> env = new HashMap<>(start.proxy());
    env.remove("NODE_OPTIONS");
    env.putAll(setting.profile().env());
    env.putAll(own);
    env.putAll(Map.of("PATH", BIN, "SHELL", SHELL));
    String program =
        Path.of(placeOf(installed))
            .resolve(installed.root().relativize(installed.program()))
            .toString();
    return CommandSpec.builder(
            "exec " + ShellWords.quote(program) + " " + ShellWords.join(args),
            Duration.ofDays(3650))
        .env(env)
        .stdin(start.prompt().getBytes(UTF_8))
        .build();
  }

  static String json(Object value) {
    return Json.MAPPER.writeValueAsString(value);
  }

  private static String placeOf(Installation installed) {
    return installed.root().equals(installed.program()) ? PLACE + "/program" : PLACE;
  }
}
