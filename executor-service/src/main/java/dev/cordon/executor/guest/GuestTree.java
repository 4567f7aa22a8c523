package dev.cordon.executor.guest;

import dev.cordon.executor.sandbox.FileException;
import dev.cordon.executor.sandbox.FileTree;
import dev.cordon.platform.node.FileChange;
import dev.cordon.platform.node.FileEntry;
import dev.cordon.schemas.run.SandboxPath;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;

/** Lists, changes and watches a sandbox's files by running the guest's own tools. */
final class GuestTree implements FileTree {
  private static final int MAX_LISTING_BYTES = 4 << 20;
  private static final int MAX_WATCHES = 16;

  private final GuestFiles tools;
  private final Semaphore watches = new Semaphore(MAX_WATCHES);

  GuestTree(GuestFiles tools) {
    this.tools = tools;
  }

  @Override
  public FileEntry stat(SandboxPath path) throws IOException {
    try (InputStream out = tools.output("stat", path)) {
      return new EntryReader(out, path)
          .next()
          .flatMap(EntryReader.Item::entry)
          .orElseThrow(
              () -> new FileException(FileException.Reason.NOT_FOUND, path, "It has gone"));
    }
  }

  @Override
  public List<FileEntry> list(SandboxPath folder, int depth) throws IOException {
    List<FileEntry> entries = new ArrayList<>();
    try (InputStream out = tools.output("list", folder, Integer.toString(depth))) {
      EntryReader reader = new EntryReader(out, folder);
      for (Optional<EntryReader.Item> item = reader.next();
          item.isPresent();
          item = reader.next()) {
        item.get().entry().ifPresent(entries::add);
        if (entries.size() > FileEntry.MOST_LISTED
            || reader.bytes() + (long) entries.size() * folder.value().length()
                > MAX_LISTING_BYTES) {
          throw new FileException(
              FileException.Reason.TOO_MANY,
              folder,
              "A listing holds at most %d names and 4 MiB; list less at a time"
                  .formatted(FileEntry.MOST_LISTED));
        }
      }
    }
    entries.sort(Comparator.comparing(FileEntry::path));
    return entries;
  }

  @Override
  public void makeFolder(SandboxPath path) throws IOException {
    run("folder", path);
  }

  @Override
  public void move(SandboxPath from, SandboxPath to) throws IOException {
    run("move", from, to.value());
  }

  @Override
  public void remove(SandboxPath path) throws IOException {
    run("delete", path);
  }

  @Override
  public void watch(SandboxPath folder, boolean recursive, FileChange.Listener listener)
      throws IOException {
    if (!watches.tryAcquire()) {
      throw new FileException(
          FileException.Reason.TOO_MANY,
          folder,
          "A sandbox has at most " + MAX_WATCHES + " watches");
    }
    try (InputStream out = tools.output("watch", folder, Boolean.toString(recursive))) {
      EntryReader reader = new EntryReader(out, folder);
      while (true) {
        listener.hear(
            changeOf(reader.next().orElseThrow(() -> new EOFException("the watch has ended"))));
      }
    } finally {
      watches.release();
    }
  }

  private static Optional<FileChange> changeOf(EntryReader.Item item) throws ProtocolException {
    for (FileChange.Type type : FileChange.Type.values()) {
      if (type.name().equals(item.label())) {
        return Optional.of(new FileChange(type, item.name(), item.entry()));
      }
    }
    if (!item.label().isEmpty()) {
      throw new ProtocolException("the guest told of an unknown kind of change");
    }
    return Optional.empty();
  }

  /** These tools print nothing, so they have ended once their output has. */
  private void run(String tool, SandboxPath path, String... more) throws IOException {
    try (InputStream out = tools.output(tool, path, more)) {
      if (out.read() >= 0) {
        throw new ProtocolException("the guest's tool printed something");
      }
    }
  }
}
