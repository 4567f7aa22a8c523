package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import dev.cordon.platform.document.InputError;
import dev.cordon.policy.lint.Lint;
import dev.cordon.policy.lint.Remark;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "lint",
    description =
        "List rules that are shadowed, or wider than they look; exit 1 if there are any. A file needs no server.")
final class PolicyLint implements Action {
  @Parameters(
      arity = "0..1",
      paramLabel = "NAME|FILE",
      description = "The policy; default by default.")
  @Nullable String named;

  @Option(names = "--policy", paramLabel = "NAME|FILE", description = "The same.")
  @Nullable String policy;

  @Override
  public int run(Session session) {
    List<String> given =
        Stream.concat(Stream.ofNullable(named), Stream.ofNullable(policy)).toList();
    if (given.size() > 1) {
      throw Problem.badInput("usage", "name one policy");
    }
    PolicySource source = PolicySource.find(session, given.isEmpty() ? "default" : given.get(0));
    List<Remark> remarks = Lint.of(source.name(), source.text());
    Screen screen = session.screen();
    for (Remark remark : remarks) {
      screen
          .add(source.name() + ":" + remark.line() + ": ")
          .add(Style.NOTICE, remark.kind().name())
          .add(
              ": %s under %s: %s"
                  .formatted(InputError.quote(remark.rule()), remark.key(), remark.message()))
          .end();
    }
    if (remarks.isEmpty()) {
      screen.line("No rule is shadowed, and none is known to be wider than it looks.");
    }
    session.answer(Json.object().with("remarks", remarks.stream().map(PolicyLint::json).toList()));
    return remarks.isEmpty() ? 0 : 1;
  }

  private static Json json(Remark remark) {
    return Json.object()
        .with("kind", remark.kind().name())
        .with("key", remark.key())
        .with("rule", remark.rule())
        .with("line", remark.line())
        .with("message", remark.message());
  }
}
