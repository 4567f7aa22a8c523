package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.Artifact;
import dev.cordon.schemas.avro.BlobRef;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.ScreenshotTaken;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What the log knows of a run's browser, and of the screenshots that were taken with it. */
public final class Browsing {
  /** The text that the policy decides. A command that is just this runs the node's launcher. */
  public static final String COMMAND = "cordon-browser";

  /** Where the browser serves DevTools, on the sandbox's loopback. */
  public static final int PORT = 9223;

  private static final int MAX_SCREENSHOTS = 1000;
  private static final long MAX_SCREENSHOT_BYTES = 500L << 20;

  private Browsing() {}

  public static boolean isBrowser(CommandRequested request) {
    return request.getText().strip().equals(COMMAND);
  }

  /** The command of the browser that runs, or else of the one that waits to. */
  public static Optional<Command> current(Run run) {
    return run.commands().open().stream()
        .filter(it -> isBrowser(it.request()))
        .min(Comparator.comparing((Command it) -> !it.hasProcesses()).thenComparing(Command::seq));
  }

  /** How often the browser has been driven. */
  public static int driven(Run run) {
    return run.round().history().stream().mapToInt(round -> round.driven).sum();
  }

  /** Those of every round. */
  public static List<ScreenshotTaken> screenshots(Run run) {
    return run.round().history().stream().flatMap(round -> round.screenshots.stream()).toList();
  }

  /** Why the run keeps no further screenshot but its task's, if it does not. */
  public static Optional<String> noRoom(Run run) {
    List<ScreenshotTaken> all = screenshots(run);
    long bytes =
        all.stream().flatMap(it -> it.getImage().stream()).mapToLong(BlobRef::getSize).sum();
    return all.size() < MAX_SCREENSHOTS && bytes < MAX_SCREENSHOT_BYTES
        ? Optional.empty()
        : Optional.of(
            "a run keeps at most " + MAX_SCREENSHOTS + " screenshots, and 500 MiB of them");
  }

  /** A screenshot's picture. Its path is absolute, which that of a checkout's file never is. */
  public static Optional<Artifact> artifact(ScreenshotTaken taken) {
    return taken
        .getImage()
        .map(png -> new Artifact("/screenshots/" + taken.getNumber() + ".png", png));
  }
}
