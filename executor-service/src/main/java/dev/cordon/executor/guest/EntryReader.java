package dev.cordon.executor.guest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.node.FileEntry;
import dev.cordon.schemas.run.SandboxPath;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the records of the guest's {@code entries.h}. Nothing in them is trusted. */
final class EntryReader {
  /** A path of the greatest length, and one more name. */
  private static final int MAX_TEXT_BYTES = 4096 + 256;

  private static final Pattern FACTS =
      Pattern.compile(
          "([fdlo]) (\\d{1,4}) (\\d{1,19}) (-?\\d{1,19}) (\\d{1,9}) (\\w{1,10}) (\\w{1,10})");
  private static final Instant EARLIEST = Instant.parse("0001-01-01T00:00:00Z");
  private static final Instant LATEST = Instant.parse("9999-12-31T23:59:59Z");

  /** The entry is absent if the name has gone. */
  record Item(String label, String name, Optional<FileEntry> entry) {}

  private final InputStream in;
  private final SandboxPath top;
  private long bytes;

  EntryReader(InputStream in, SandboxPath top) {
    this.in = new BufferedInputStream(in);
    this.top = top;
  }

  /** How much has been read. */
  long bytes() {
    return bytes;
  }

  Optional<Item> next() throws IOException {
    in.mark(1);
    if (in.read() < 0) {
      return Optional.empty();
    }
    in.reset();
    String label = text();
    String facts = text();
    String name = text();
    String target = text();
    SandboxPath path = SandboxPath.of(top + "/" + name);
    if (!path.below(top).equals(Optional.of(name))) {
      throw new ProtocolException("the guest named a path outside " + top);
    }
    return Optional.of(
        new Item(
            label,
            name,
            facts.isEmpty() ? Optional.empty() : Optional.of(entry(path, facts, target))));
  }

  private static FileEntry entry(SandboxPath path, String text, String target) throws IOException {
    Matcher facts = FACTS.matcher(text);
    if (!facts.matches()) {
      throw new ProtocolException("the guest described a file in another form");
    }
    try {
      // A command can set any time, and clients take only years of four digits.
      long seconds =
          Math.max(
              EARLIEST.getEpochSecond(),
              Math.min(LATEST.getEpochSecond(), Long.parseLong(facts.group(4))));
      return new FileEntry(
          path.value(),
          switch (facts.group(1)) {
            case "f" -> FileEntry.Type.file;
            case "d" -> FileEntry.Type.folder;
            case "l" -> FileEntry.Type.link;
            default -> FileEntry.Type.other;
          },
          Long.parseLong(facts.group(3)),
          Integer.parseInt(facts.group(2)),
          facts.group(6),
          facts.group(7),
          Instant.ofEpochSecond(seconds, Long.parseLong(facts.group(5))),
          Optional.of(target).filter(it -> !it.isEmpty()));
    } catch (IllegalArgumentException e) {
      throw new IOException("the guest described a file that cannot be", e);
    }
  }

  private String text() throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    for (int next = in.read(); next != 0; next = in.read()) {
      if (next < 0 || text.size() == MAX_TEXT_BYTES) {
        throw new ProtocolException("a text from the guest has no end");
      }
      text.write(next);
    }
    bytes += text.size() + 1;
    return text.toString(UTF_8);
  }
}
