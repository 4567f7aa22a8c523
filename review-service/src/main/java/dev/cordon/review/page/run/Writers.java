package dev.cordon.review.page.run;

import dev.cordon.platform.log.Entry;
import dev.cordon.platform.log.History;
import dev.cordon.review.page.diff.PatchFile;
import dev.cordon.review.page.status.Names;
import dev.cordon.review.page.text.Links;
import dev.cordon.schemas.avro.FileMoved;
import dev.cordon.schemas.avro.FileRemoved;
import dev.cordon.schemas.avro.FileWritten;
import dev.cordon.schemas.avro.SnapshotTaken;
import dev.cordon.schemas.avro.ToolCalled;
import dev.cordon.schemas.run.Round;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.SandboxPath;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What wrote each file, as far as checkpoints, the agent's edits and the files route tell. */
public final class Writers {
  /** A command or an edit, and where the pages show it. */
  public record Writer(String text, String link) {}

  private final Map<String, Set<Writer>> byPath = new HashMap<>();

  private Writers() {}

  static Writers of(RunPage page, History history, Set<String> paths) throws IOException {
    Writers writers = new Writers();
    paths.forEach(path -> writers.byPath.put(path, new LinkedHashSet<>()));
    history.forEach(
        page.run(),
        entry -> {
          int round = entry.event().getRound();
          if (round <= page.round().number() && round > page.since().map(Round::number).orElse(0)) {
            writers.read(page.run(), entry);
          }
        });
    return writers;
  }

  /** In order. Where commands overlapped, each that may have written it is named. */
  public List<Writer> of(PatchFile file) {
    return file.paths().stream()
        .flatMap(path -> byPath.getOrDefault(path, Set.of()).stream())
        .distinct()
        .toList();
  }

  private void read(Run run, Entry entry) {
    Object body = entry.event().getBody();
    if (body instanceof SnapshotTaken snapshot) {
      for (String id : snapshot.getCommands()) {
        Writer command = new Writer(Names.command(run, id), Links.command(run.id(), id));
        snapshot.getPaths().forEach(written -> add(written.getPath(), command));
      }
    } else if (body instanceof ToolCalled call) {
      Writer tool = new Writer(call.getTool(), Links.moment(run.id(), entry.seq()));
      call.getEdits().forEach(path -> add(relative(run, path), tool));
    } else if (body instanceof FileWritten file) {
      add(relative(run, file.getPath()), byRoute("upload", run, entry));
    } else if (body instanceof FileMoved file) {
      addUnder(relative(run, file.getPath()), byRoute("move", run, entry));
      addUnder(relative(run, file.getTo()), byRoute("move", run, entry));
    } else if (body instanceof FileRemoved file) {
      addUnder(relative(run, file.getPath()), byRoute("removal", run, entry));
    }
  }

  private static Writer byRoute(String what, Run run, Entry entry) {
    return new Writer(what + " by " + entry.event().getBy(), Links.moment(run.id(), entry.seq()));
  }

  /** For a path that may be a folder's. */
  private void addUnder(String top, Writer writer) {
    byPath.forEach(
        (path, known) -> {
          if (path.equals(top) || path.startsWith(top + "/")) {
            known.add(writer);
          }
        });
  }

  private void add(String path, Writer writer) {
    Set<Writer> known = byPath.get(path);
    if (known != null) {
      known.add(writer);
    }
  }

  private static String relative(Run run, String path) {
    String checkout = run.checkout() + "/";
    String plain = path.replaceFirst("^" + SandboxPath.USER_HOME + "/", SandboxPath.HOME + "/");
    return Stream.of(
            path,
            plain,
            plain.replaceFirst("^" + SandboxPath.HOME + "/", SandboxPath.USER_HOME + "/"))
        .filter(name -> name.startsWith(checkout))
        .map(name -> name.substring(checkout.length()))
        .findFirst()
        .orElse(path);
  }
}
