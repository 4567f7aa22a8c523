package dev.cordon.cli.command;

import dev.cordon.cli.client.Api;
import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.view.PatchView;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "diff", description = "Print a run's change as a patch.")
final class Diff implements Action {
  @Mixin RunName name = new RunName();

  @Option(names = "--from", paramLabel = "N", description = "Compare snapshots, from this one.")
  @Nullable Integer from;

  @Option(names = "--to", paramLabel = "N", description = "Compare snapshots, up to this one.")
  @Nullable Integer to;

  @Option(
      names = "--path",
      paramLabel = "PATH",
      description = "Compare snapshots, only at or under this path.")
  String path = "";

  @Option(names = "--round", paramLabel = "N", description = "The change as it was in this round.")
  @Nullable Integer round;

  @Option(
      names = "--since",
      arity = "0..1",
      fallbackValue = "0",
      paramLabel = "N",
      description = "Only what changed since this round; the one before, by default.")
  @Nullable Integer since;

  @Override
  public int run(Session session) throws IOException {
    try (InputStream patch =
        session
            .api()
            .open(name.evidence(round == null && since == null ? part() : ofRounds(session)))) {
      if (!session.wantsJson()) {
        PatchView.show(session.screen(), patch);
        return 0;
      }
      byte[] bytes = patch.readAllBytes();
      String text = new String(bytes, StandardCharsets.UTF_8);
      boolean exact = Arrays.equals(bytes, text.getBytes(StandardCharsets.UTF_8));
      session.answer(
          Json.object()
              .with("run", name.id())
              .with("patch", text)
              .with("patch_base64", exact ? null : Base64.getEncoder().encodeToString(bytes)));
      return 0;
    }
  }

  private String ofRounds(Session session) {
    if (from != null || to != null || !path.isEmpty()) {
      throw Problem.badInput("usage", "compare rounds or snapshots, not both");
    }
    long later =
        round != null ? round : session.api().get("/v1/reviews/" + name.id()).number("round");
    if (since != null && later == 1) {
      throw Problem.badInput("bad_input", "there is no round before the first");
    }
    return "rounds/"
        + later
        + "/patch"
        + (since == null ? "" : "?since=" + (since == 0 ? later - 1 : since));
  }

  private String part() {
    return from == null && to == null && path.isEmpty()
        ? "patch"
        : "diff?path="
            + Api.encode(path)
            + (from == null ? "" : "&from=" + from)
            + (to == null ? "" : "&to=" + to);
  }
}
