package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Query;
import dev.cordon.cli.terminal.Screen;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "get", description = "Print a stored policy, or list them all.")
final class PolicyGet implements Action {
  @Parameters(arity = "0..1", paramLabel = "NAME", description = "The policy's name.")
  @Nullable String name;

  @Option(names = "--expanded", description = "With presets and defaults written out.")
  boolean expanded;

  @Override
  public int run(Session session) {
    Screen screen = session.screen();
    if (name == null) {
      List<Json> all = new Query("/v1/policies").items(session.api());
      all.forEach(
          policy -> screen.line("%-20s %s".formatted(policy.text("name"), policy.text("digest"))));
      session.answerList(all);
      return 0;
    }
    Json policy = session.api().get("/v1/policies/" + RunName.checked(name));
    String text = policy.text(expanded ? "expanded" : "source");
    if (screen.isTerminal()) {
      text.lines().forEach(screen::line);
    } else {
      byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
      screen.exact(bytes, bytes.length);
    }
    session.answer(policy);
    return 0;
  }
}
