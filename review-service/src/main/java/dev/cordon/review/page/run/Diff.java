package dev.cordon.review.page.run;

import dev.cordon.platform.log.History;
import dev.cordon.review.page.diff.Folder;
import dev.cordon.review.page.diff.Hunks;
import dev.cordon.review.page.diff.Patch;
import dev.cordon.review.page.diff.PatchFile;
import dev.cordon.review.page.diff.Patches;
import dev.cordon.review.page.diff.RoundPatches;
import dev.cordon.review.page.text.Links;
import dev.cordon.review.page.text.Paged;
import dev.cordon.review.page.text.Query;
import dev.cordon.schemas.avro.ChangeAssessed;
import dev.cordon.schemas.avro.ClaimedFile;
import dev.cordon.schemas.avro.Finding;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One page of a change's files.
 *
 * @param hunks the lines of those that are open at first, by each file's number
 * @param missing why there is no diff, though there is a change
 */
public record Diff(
    RunPage page,
    List<PatchFile> all,
    Paged<PatchFile> files,
    Map<Integer, Hunks> hunks,
    Writers writers,
    Optional<String> missing) {
  /** Of a larger change, the tree holds only the files of the page. */
  private static final int LARGEST_TREE = 3000;

  private static final int FILES = 50;
  private static final int OPEN_FILE_LINES = 400;
  private static final int OPEN_LINES = 3000;
  private static final int OPEN_BYTES = 400_000;

  public static Diff of(RunPage page, Patch patch, Patches patches, History history)
      throws IOException {
    try {
      List<PatchFile> all = patches.files(patch);
      Paged<PatchFile> files = Paged.of(all, page.query().page(), FILES);
      Set<String> paths = new HashSet<>();
      files.items().forEach(file -> paths.addAll(file.paths()));
      return new Diff(
          page,
          all,
          files,
          patches.hunks(patch, openAtFirst(files.items()), 0),
          Writers.of(page, history, paths),
          Optional.empty());
    } catch (NoSuchFileException e) {
      return none(page, history, "The patch is no longer stored.");
    } catch (RoundPatches.TooLarge e) {
      return none(page, history, "This is too large to show: " + e.getMessage() + ".");
    }
  }

  public Folder tree() {
    return Folder.of(all.size() > LARGEST_TREE ? files.items() : all);
  }

  public long added() {
    return all.stream().mapToLong(PatchFile::added).sum();
  }

  public long removed() {
    return all.stream().mapToLong(PatchFile::removed).sum();
  }

  /** Where a file is shown, on this page or another. */
  public String link(PatchFile file) {
    int number = file.number() / FILES + 1;
    return number == files.number()
        ? "#" + file.anchor()
        : page.query().with("page", number).link(file.anchor());
  }

  public Optional<String> link(String path) {
    return all.stream().filter(file -> file.paths().contains(path)).findFirst().map(this::link);
  }

  /** The gravest of the findings that name a file. */
  public Optional<Finding> finding(PatchFile file) {
    return page.round().assessment().map(ChangeAssessed::getFindings).orElse(List.of()).stream()
        .filter(finding -> file.paths().stream().anyMatch(finding.getPaths()::contains))
        .findFirst();
  }

  /** Why the agent says that it changed a file. */
  public Optional<String> claim(PatchFile file) {
    return page.run().agent().claim(page.round().number()).stream()
        .flatMap(claim -> claim.getFiles().stream())
        .filter(claimed -> claimed.getPath().equals(file.path()))
        .map(ClaimedFile::getWhy)
        .findFirst();
  }

  /** The address of one file's lines or pictures. It names the round, so it cannot go stale. */
  public static Query part(RunPage page, String kind, PatchFile file) {
    return new Query(Links.run(page.run().id()) + "/" + kind, Map.of())
        .with("round", page.round().number())
        .with("since", page.query().text("since"))
        .with("view", page.query().text("view"))
        .with("file", file.number());
  }

  private static List<PatchFile> openAtFirst(List<PatchFile> files) {
    List<PatchFile> open = new ArrayList<>();
    long lines = 0;
    long bytes = 0;
    for (PatchFile file : files) {
      if (!file.binary()
          && file.lines() <= OPEN_FILE_LINES
          && lines + file.lines() <= OPEN_LINES
          && bytes + file.length() <= OPEN_BYTES) {
        open.add(file);
        lines += file.lines();
        bytes += file.length();
      }
    }
    return open;
  }

  private static Diff none(RunPage page, History history, String why) throws IOException {
    return new Diff(
        page,
        List.of(),
        Paged.of(List.of(), 1, FILES),
        Map.of(),
        Writers.of(page, history, Set.of()),
        Optional.of(why));
  }
}
