package dev.cordon.review.http.pages;

import dev.cordon.platform.document.InputError;
import dev.cordon.platform.http.Problem;
import dev.cordon.review.page.diff.Patch;
import dev.cordon.review.page.diff.PatchFile;
import dev.cordon.review.page.diff.RoundPatches;
import dev.cordon.review.page.run.RunPage;
import dev.cordon.review.page.text.Query;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import java.util.List;

/** Finds the part of a run that a request names. */
final class Parts {
  private Parts() {}

  static Patch patch(RunPage page, RoundPatches rounds) {
    if (page.round().change().isEmpty()) {
      throw Problem.notFound("round " + page.round().number() + " has no change yet");
    }
    return rounds.of(page.run(), page.round(), page.since());
  }

  static PatchFile file(List<PatchFile> files, Query query) {
    return query
        .number("file", 0, Integer.MAX_VALUE)
        .filter(number -> number < files.size())
        .map(files::get)
        .orElseThrow(() -> Problem.notFound("the change has no such file"));
  }

  static Command command(Run run, String id) {
    return run.commands()
        .find(id)
        .orElseThrow(
            () -> Problem.notFound("run " + run.id() + " has no command " + InputError.quote(id)));
  }
}
