package dev.cordon.platform.git.lfs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.eclipse.jgit.lib.Constants.OBJ_BLOB;

import dev.cordon.platform.git.TreeEntry;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.BlobRef;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jgit.lib.ObjectReader;
import org.jspecify.annotations.Nullable;

/** What a tree holds in place of a large file. Its digest is also the file's name as a blob. */
public record LfsPointer(Digest digest, long size) {
  /** No pointer is longer. */
  public static final int MAX_BYTES = 1024;

  private static final String VERSION = "version https://git-lfs.github.com/spec/v1\n";
  private static final Pattern FORM =
      Pattern.compile(Pattern.quote(VERSION) + "oid sha256:([0-9a-f]{64})\nsize (\\d{1,18})\n?");

  public static LfsPointer of(BlobRef blob) {
    return new LfsPointer(Digest.parse(blob.getDigest()), blob.getSize());
  }

  /** Reads a file's bytes as a pointer, if that is what they are. */
  public static Optional<LfsPointer> parse(byte[] bytes) {
    Matcher found = FORM.matcher(new String(bytes, ISO_8859_1));
    return found.matches()
        ? Optional.of(new LfsPointer(new Digest(found.group(1)), Long.parseLong(found.group(2))))
        : Optional.empty();
  }

  /** The pointer that a tree's entry holds, if it holds one. */
  public static Optional<LfsPointer> in(ObjectReader reader, @Nullable TreeEntry entry)
      throws IOException {
    if (entry == null
        || !entry.kind().isFile()
        || reader.getObjectSize(entry.id(), OBJ_BLOB) > MAX_BYTES) {
      return Optional.empty();
    }
    return parse(reader.open(entry.id(), OBJ_BLOB).getBytes());
  }

  public BlobRef blob() {
    return new BlobRef(digest.toString(), size);
  }

  public byte[] bytes() {
    return (VERSION + "oid " + digest + "\nsize " + size + "\n").getBytes(US_ASCII);
  }
}
