package dev.cordon.review.http.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.http.FromPages;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.log.Outputs;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.output.Transcript;
import dev.cordon.review.page.diff.Hunks;
import dev.cordon.review.page.diff.Patch;
import dev.cordon.review.page.diff.PatchFile;
import dev.cordon.review.page.diff.Patches;
import dev.cordon.review.page.diff.RoundPatches;
import dev.cordon.review.page.run.CommandPage;
import dev.cordon.review.page.run.Diff;
import dev.cordon.review.page.run.Network;
import dev.cordon.review.page.run.Packages;
import dev.cordon.review.page.run.RunPage;
import dev.cordon.review.page.text.Paged;
import dev.cordon.review.page.text.Query;
import dev.cordon.review.page.text.Window;
import dev.cordon.review.page.timeline.Timeline;
import dev.cordon.schemas.run.Run;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** A run's tabs, one file of its change, and one of its commands. */
@RestController
@FromPages
public class RunPages {
  private final Screens screens;
  private final Runs runs;
  private final Outputs outputs;
  private final Blobs blobs;
  private final Patches patches;
  private final RoundPatches rounds;
  private final InstantSource clock;

  RunPages(
      Screens screens,
      Runs runs,
      Outputs outputs,
      Blobs blobs,
      Patches patches,
      RoundPatches rounds,
      InstantSource clock) {
    this.screens = screens;
    this.runs = runs;
    this.outputs = outputs;
    this.blobs = blobs;
    this.patches = patches;
    this.rounds = rounds;
    this.clock = clock;
  }

  @GetMapping("/runs/{id}")
  void run(
      @PathVariable String id,
      HttpServletRequest request,
      HttpServletResponse response,
      Caller caller)
      throws IOException {
    Query query = Screens.query(request);
    RunPage page = RunPage.of(Requests.run(runs, id), caller, query);
    Run run = page.run();
    Screens.Screen screen = screens.of(request, response, caller);
    if (screen.isShownAlready(run.events() + "." + tick(page))) {
      return;
    }
    Object part =
        switch (page.tab()) {
          case review -> diff(page);
          case timeline -> Timeline.of(run, runs.history(), query);
          case transcript -> transcript(page);
          case packages -> Packages.of(run, outputs, query);
          case network -> Network.of(run, outputs, query);
          case policy -> policy(run);
          case tests, artifacts -> page;
        };
    screen.show("run/" + page.tab(), Map.of("page", page, "part", part));
  }

  @GetMapping("/runs/{id}/file")
  void file(
      @PathVariable String id,
      HttpServletRequest request,
      HttpServletResponse response,
      Caller caller)
      throws IOException {
    Query query = Screens.query(request);
    RunPage page = RunPage.of(Requests.run(runs, id), caller, query);
    Patch patch = Parts.patch(page, rounds);
    PatchFile file = Parts.file(patches.files(patch), query);
    if (file.binary()) {
      throw Problem.badInput("a binary file has no lines to show");
    }
    int from = query.number("from", 0, file.lines()).orElse(0);
    Hunks hunks = patches.hunks(patch, List.of(file), from).values().iterator().next();
    screens
        .of(request, response, caller)
        .show("file", Map.of("page", page, "file", file, "hunks", hunks));
  }

  @GetMapping("/runs/{id}/commands/{name}")
  void command(
      @PathVariable String id,
      @PathVariable String name,
      HttpServletRequest request,
      HttpServletResponse response,
      Caller caller)
      throws IOException {
    Run run = Requests.run(runs, id);
    CommandPage page =
        CommandPage.of(run, Parts.command(run, name), outputs, Screens.query(request));
    Screens.Screen screen = screens.of(request, response, caller);
    long bytes = page.output().stdoutBytes() + page.output().stderrBytes();
    if (!page.isGrowing(clock.instant())
        || !screen.isShownAlready(run.events() + "." + bytes + "." + page.programs().total())) {
      screen.show("command", Map.of("page", page));
    }
  }

  /** Output and traffic come with no event, so their tabs are drawn anew every few seconds. */
  private long tick(RunPage page) {
    boolean recent = clock.instant().isBefore(page.run().updatedAt().plusSeconds(10));
    return switch (page.tab()) {
      case transcript, packages, network ->
          page.run().holdsSandbox() || recent ? clock.millis() / 2000 : 0;
      default -> 0;
    };
  }

  private Optional<Diff> diff(RunPage page) throws IOException {
    return page.round().change().isEmpty()
        ? Optional.empty()
        : Optional.of(Diff.of(page, Parts.patch(page, rounds), patches, runs.history()));
  }

  private Paged<Transcript.Entry> transcript(RunPage page) throws IOException {
    Window<Transcript.Entry> window = new Window<>(page.query().page(), 100);
    Transcript.forEach(page.run(), outputs, window::add);
    return window.page();
  }

  private String policy(Run run) throws IOException {
    return run.admission().isEmpty()
        ? ""
        : new String(blobs.read(run.admission().get().getPolicy()), UTF_8);
  }
}
