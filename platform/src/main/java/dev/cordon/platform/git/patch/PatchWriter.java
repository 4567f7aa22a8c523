package dev.cordon.platform.git.patch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.eclipse.jgit.lib.Constants.OBJ_BLOB;

import dev.cordon.platform.git.GitPath;
import dev.cordon.platform.git.Repositories;
import dev.cordon.platform.git.TreeEntry;
import dev.cordon.schemas.avro.ChangedPath;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.eclipse.jgit.diff.DiffFormatter;
import org.eclipse.jgit.diff.Edit;
import org.eclipse.jgit.diff.EditList;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.util.io.BinaryHunkOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes files' patches in git's format. Only a file's bytes decide whether it is shown as text: no
 * attribute is read, so a change cannot mark its own files as binary.
 */
public final class PatchWriter {
  /** As in git, a NUL this near the start makes a file binary. */
  private static final int SNIFFED_BYTES = 8000;

  private final ObjectReader reader;
  private final OutputStream out;

  public PatchWriter(ObjectReader reader, OutputStream out) {
    this.reader = reader;
    this.out = out;
  }

  /** Writes one file's patch, and says what it held. */
  public ChangedPath write(FilePatch file) throws IOException {
    String from = file.from().equals(file.to()) ? null : file.from().toString();
    ChangedPath.Builder summary =
        ChangedPath.newBuilder()
            .setPath(file.to().toString())
            .setFrom(from)
            .setChange(file.change())
            .setAdded(0)
            .setRemoved(0)
            .setBinary(false);
    for (FilePatch step : file.steps()) {
      writeHeader(step);
      if (!id(step.before()).equals(id(step.after()))) {
        writeContent(step, summary);
      }
    }
    return summary.build();
  }

  private void writeHeader(FilePatch file) throws IOException {
    TreeEntry before = file.before();
    TreeEntry after = file.after();
    line("diff --git " + file.from().quoted("a/") + " " + file.to().quoted("b/"));
    boolean sameMode = mode(before).equals(mode(after));
    if (before == null) {
      line("new file mode " + mode(after));
    } else if (after == null) {
      line("deleted file mode " + mode(before));
    } else if (!sameMode) {
      line("old mode " + mode(before));
      line("new mode " + mode(after));
    }
    if (!file.from().equals(file.to())) {
      line("rename from " + file.from().quoted(""));
      line("rename to " + file.to().quoted(""));
    }
    if (!id(before).equals(id(after))) {
      String mode = sameMode ? " " + mode(after) : "";
      line("index " + id(before).name() + ".." + id(after).name() + mode);
    }
  }

  private void writeContent(FilePatch file, ChangedPath.Builder summary) throws IOException {
    ObjectLoader before = content(file.before());
    ObjectLoader after = content(file.after());
    if (!isText(before) || !isText(after)) {
      summary.setBinary(true);
      line("GIT binary patch");
      writeLiteral(after);
      writeLiteral(before);
      return;
    }
    RawText oldText = new RawText(before.getCachedBytes(Repositories.STREAMED_ABOVE));
    RawText newText = new RawText(after.getCachedBytes(Repositories.STREAMED_ABOVE));
    EditList edits = LineDiff.between(oldText, newText);
    if (edits.isEmpty()) {
      return;
    }
    line("--- " + (file.before() == null ? "/dev/null" : label(file.from(), "a/")));
    line("+++ " + (file.after() == null ? "/dev/null" : label(file.to(), "b/")));
    try (DiffFormatter hunks = new DiffFormatter(out)) {
      hunks.format(edits, oldText, newText);
    }
    for (Edit edit : edits) {
      summary.setAdded(summary.getAdded() + edit.getLengthB());
      summary.setRemoved(summary.getRemoved() + edit.getLengthA());
    }
  }

  private void writeLiteral(ObjectLoader content) throws IOException {
    line("literal " + content.getSize());
    Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    try {
      DeflaterOutputStream body =
          new DeflaterOutputStream(new BinaryHunkOutputStream(out), deflater, 8192);
      content.copyTo(body);
      body.finish();
      body.flush();
    } finally {
      deflater.end();
    }
    line("");
  }

  private ObjectLoader content(@Nullable TreeEntry entry) throws IOException {
    if (entry != null && entry.kind().isBlob()) {
      return reader.open(entry.id(), OBJ_BLOB);
    }
    String text = entry == null ? "" : "Subproject commit " + entry.id().name() + "\n";
    return new ObjectLoader.SmallObject(OBJ_BLOB, text.getBytes(US_ASCII));
  }

  private static boolean isText(ObjectLoader content) throws IOException {
    if (content.getSize() > Repositories.STREAMED_ABOVE) {
      return false;
    }
    try (InputStream in = content.openStream()) {
      return new String(in.readNBytes(SNIFFED_BYTES), ISO_8859_1).indexOf('\0') < 0;
    }
  }

  /** A tab ends a name that holds a space. */
  private static String label(GitPath path, String prefix) {
    return path.quoted(prefix) + (path.raw().contains(" ") ? "\t" : "");
  }

  private static ObjectId id(@Nullable TreeEntry entry) {
    return entry == null ? ObjectId.zeroId() : entry.id();
  }

  private static String mode(@Nullable TreeEntry entry) {
    return entry == null ? "" : Integer.toOctalString(entry.kind().mode());
  }

  private void line(String text) throws IOException {
    out.write(text.getBytes(US_ASCII));
    out.write('\n');
  }
}
