package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.view.PatchView;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "diff", description = "Print a run's change as a patch.")
final class Diff implements Action {
  @Mixin RunName name = new RunName();

  @Override
  public int run(Session session) throws IOException {
    try (InputStream patch = session.api().open(name.evidence("patch"))) {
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
}
