package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.view.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "apply",
    description = "Bring an approved change into a checkout, whole or not at all.")
final class Apply implements Action {
  @Mixin RunName name = new RunName();

  @Option(
      names = "--to",
      paramLabel = "FOLDER",
      description = "The checkout; the current one by default.")
  Path to = Path.of("");

  @Override
  public int run(Session session) throws IOException {
    Json run = session.api().get(name.path());
    // A change whose push failed was let out all the same.
    boolean undeliverable = run.is("approved") && run.text("state").equals("failed");
    if (!run.text("state").equals("delivered") && !undeliverable) {
      String advice =
          run.text("state").equals("in_review")
              ? "; first: " + session.hints().command("approve " + name.id())
              : "";
      throw Problem.badInput(
          "not_delivered",
          "run %s is %s, and only a delivered change can be applied%s"
              .formatted(name.id(), Words.spoken(run.text("state")), advice));
    }
    Checkout checkout = Checkout.around(to, run.text("repo"));
    Path patch = Files.createTempFile("cordon", ".patch");
    try {
      Download.to(patch, session.api(), name.evidence("patch"));
      checkout.apply(patch, run.is("uncommitted"));
    } finally {
      Files.deleteIfExists(patch);
    }
    long files = run.get("change").number("files");
    session
        .screen()
        .line(
            "Applied "
                + Words.count(files, "file")
                + " to "
                + checkout.top()
                + ". Nothing is committed.");
    session.answer(
        Json.object()
            .with("run", name.id())
            .with("folder", checkout.top().toString())
            .with("files", files));
    return 0;
  }
}
