package dev.cordon.review.page.diff;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.SoftReference;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads patches, and remembers where the files of the last few are. */
public final class Patches {
  private static final int REMEMBERED = 32;

  private final Map<String, SoftReference<List<PatchFile>>> known =
      new LinkedHashMap<>(16, 0.75f, true);

  /** The patch's files. It is read to its end, which checks its digest. */
  public List<PatchFile> files(Patch patch) throws IOException {
    synchronized (known) {
      Optional<List<PatchFile>> files =
          Optional.ofNullable(known.get(patch.key())).map(SoftReference::get);
      if (files.isPresent()) {
        return files.get();
      }
    }
    try (InputStream in = patch.source().open()) {
      List<PatchFile> files = List.copyOf(PatchIndex.of(in));
      synchronized (known) {
        known.put(patch.key(), new SoftReference<>(files));
        if (known.size() > REMEMBERED) {
          known.remove(known.keySet().iterator().next());
        }
      }
      return files;
    }
  }

  /**
   * The lines of some text files, by each file's number.
   *
   * @param files in the patch's order
   * @param from how many of each file's lines to pass over
   */
  public Map<Integer, Hunks> hunks(Patch patch, List<PatchFile> files, int from)
      throws IOException {
    Map<Integer, Hunks> hunks = new HashMap<>();
    try (InputStream in = patch.source().open()) {
      PatchLines lines = new PatchLines(in, Hunks.LONGEST_LINE);
      for (PatchFile file : files) {
        lines.skipTo(file.offset());
        hunks.put(file.number(), Hunks.read(lines, file, from));
      }
    }
    return hunks;
  }

  /** A binary file's bytes before or after the change, unless they are too many to show. */
  public Optional<byte[]> content(Patch patch, PatchFile file, boolean after) throws IOException {
    try (InputStream in = patch.source().open()) {
      PatchLines lines = new PatchLines(in, Hunks.LONGEST_LINE);
      lines.skipTo(file.offset());
      return BinaryHunk.read(lines, after);
    }
  }
}
