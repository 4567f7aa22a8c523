package dev.cordon.platform.git.lfs;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.git.remote.Line;
import dev.cordon.platform.git.remote.Origins;
import dev.cordon.platform.git.remote.Remote;
import dev.cordon.platform.git.remote.Transports;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Collection;
import java.util.List;

/** Moves LFS objects to and from a repository's store: its own folder, or its server. */
public final class LfsTransfers {
  private static final int BATCH = 100;
  private static final int TRIES = 3;

  private interface Transfer {
    void move(LfsServer server, List<LfsPointer> batch) throws IOException;
  }

  private final Origins origins;
  private final Transports transports;

  public LfsTransfers(Origins origins, Transports transports) {
    this.origins = origins;
    this.transports = transports;
  }

  /**
   * Returns a folder that holds those of the objects that the repository has.
   *
   * @throws RunFailure {@code lfs_failed}
   */
  public LfsFolder download(
      Remote remote, Collection<LfsPointer> objects, Cancellation cancellation) throws IOException {
    LfsFolder cache = LfsFolder.of(origins.folderOf(remote));
    List<LfsPointer> missing =
        objects.stream().distinct().filter(each -> !cache.has(each)).toList();
    if (!remote.isLocal()) {
      inBatches(remote, missing, cancellation, (server, batch) -> server.download(batch, cache));
    } else if (!missing.isEmpty()) {
      LfsFolder theirs = localFolder(remote, cancellation);
      for (LfsPointer object : missing) {
        if (theirs.has(object)) {
          try (InputStream in = Files.newInputStream(theirs.pathOf(object))) {
            cache.put(object, in, cancellation);
          }
        }
      }
    }
    return cache;
  }

  /**
   * Gives the repository those of the objects that it lacks.
   *
   * @throws RunFailure {@code lfs_failed}
   */
  public void upload(Remote remote, List<LfsPointer> objects, Blobs from, Cancellation cancellation)
      throws IOException {
    if (!remote.isLocal()) {
      inBatches(remote, objects, cancellation, (server, batch) -> server.upload(batch, from));
    } else if (!objects.isEmpty()) {
      LfsFolder theirs = localFolder(remote, cancellation);
      for (LfsPointer object : objects) {
        try (InputStream in = from.open(object.blob())) {
          theirs.put(object, in, cancellation);
        }
      }
    }
  }

  private LfsFolder localFolder(Remote remote, Cancellation cancellation) throws IOException {
    return origins.with(
        remote,
        List.of(),
        cancellation,
        (origin, folder) -> LfsFolder.of(origin.objects().getCommonDirectory().toPath()));
  }

  private void inBatches(
      Remote remote, List<LfsPointer> objects, Cancellation cancellation, Transfer transfer)
      throws IOException {
    try (Line line = new Line(cancellation)) {
      LfsServer server = new LfsServer(remote, transports, line.abandoned());
      for (int at = 0; at < objects.size(); at += BATCH) {
        List<LfsPointer> batch = objects.subList(at, Math.min(objects.size(), at + BATCH));
        line.call(() -> persist(server, batch, transfer));
      }
    }
  }

  private static boolean persist(LfsServer server, List<LfsPointer> batch, Transfer transfer) {
    for (int tried = 1; ; tried++) {
      try {
        transfer.move(server, batch);
        return true;
      } catch (IOException e) {
        if (tried == TRIES) {
          throw server.failure(
              "could not be used: " + Transports.brief(String.valueOf(e.getMessage())));
        }
      }
    }
  }
}
