package dev.cordon.cli.command;

import dev.cordon.cli.client.Api;
import dev.cordon.cli.client.Json;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "web", description = "Print a link that signs a browser in to the web pages.")
final class Web implements Action {
  @Parameters(arity = "0..1", paramLabel = "RUN", description = "Lead to this run, not the inbox.")
  @Nullable String run;

  /** Only the link goes to standard output, so that it can be handed to a browser. */
  @Override
  public int run(Session session) {
    String next = "";
    if (run != null) {
      session.api().get("/v1/runs/" + RunName.checked(run));
      next = "?next=" + Api.encode("/runs/" + run);
    }
    Json link = session.api().post("/v1/sign-in-links", Json.object());
    String url = session.endpoint().url() + "/login" + next + "#code=" + link.text("code");
    if (!session.answer(
        Json.object().with("url", url).with("expires_at", link.text("expires_at")))) {
      session.terminal().err().line("This link works once, within two minutes:").flush();
      session.screen().line(url);
    }
    return 0;
  }
}
