package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.view.Words;
import dev.cordon.platform.value.ShellWords;
import dev.cordon.policy.command.Answer;
import dev.cordon.policy.command.Request;
import dev.cordon.policy.file.Policy;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    description = "Say what a policy decides for a command. Runs nothing. A file needs no server.")
final class PolicyCheck implements Action {
  @Option(
      names = "--policy",
      paramLabel = "NAME|FILE",
      description = "A file, a built-in policy, or a stored one; default by default.")
  String policy = "default";

  @Parameters(
      arity = "1..*",
      paramLabel = "COMMAND",
      description = "Bash text as one word, or a program and its arguments.")
  List<String> words = new ArrayList<>();

  @Override
  public int run(Session session) {
    Policy loaded = PolicySource.load(session, policy);
    Request request = Request.of(ShellWords.command(words), loaded.enclosure().hasGate());
    Answer answer = loaded.commands().decide(request);
    String decision = answer.decision().name();
    session
        .screen()
        .row("decision", Words.styleOf(decision), decision)
        .row("rule", answer.rule())
        .row("reason", answer.reason());
    session.answer(
        Json.object()
            .with("decision", decision)
            .with("rule", answer.rule())
            .with("reason", answer.reason()));
    return 0;
  }
}
