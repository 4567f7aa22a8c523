package dev.cordon.platform.git;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.value.RunFailure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jgit.errors.MissingObjectException;
import org.eclipse.jgit.errors.NotSupportedException;
import org.eclipse.jgit.errors.TransportException;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.ObjectWalk;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.transport.FetchConnection;
import org.eclipse.jgit.transport.PushConnection;
import org.eclipse.jgit.transport.RefSpec;
import org.eclipse.jgit.transport.RemoteRefUpdate;
import org.eclipse.jgit.transport.Transport;
import org.jspecify.annotations.Nullable;

/**
 * A bare copy of what has been needed of a remote repository.
 *
 * <p>Names are always read from the remote, so a force-push or a deleted branch cannot leave a
 * stale answer. The copy's own refs, {@code refs/tips/ID}, say only which objects it holds whole.
 */
final class Mirror implements Origin {
  private static final String TIPS = "refs/tips/";

  private final Remote remote;
  private final Path folder;
  private final List<String> moreRefs;
  private final Transports transports;
  private final Cancellation cancellation;
  private final Repository repository;
  private final Set<ObjectId> whole = new TreeSet<>();
  private Map<String, Ref> refs = Map.of();
  private @Nullable Transport transport;
  private @Nullable FetchConnection connection;

  private Mirror(
      Remote remote,
      Path folder,
      List<String> moreRefs,
      Transports transports,
      Cancellation cancellation)
      throws IOException {
    this.remote = remote;
    this.folder = folder;
    this.moreRefs = moreRefs;
    this.transports = transports;
    this.cancellation = cancellation;
    this.repository = Repositories.bare(folder);
  }

  static Mirror open(
      Remote remote,
      Path folder,
      List<String> moreRefs,
      Transports transports,
      Cancellation cancellation)
      throws IOException {
    Mirror mirror = new Mirror(remote, folder, moreRefs, transports, cancellation);
    try {
      mirror.refs = mirror.connect().getRefsMap();
      for (Ref tip : mirror.repository.getRefDatabase().getRefsByPrefix(TIPS)) {
        mirror.whole.add(tip.getObjectId());
      }
      return mirror;
    } catch (IOException | RuntimeException e) {
      mirror.close();
      if (mirror.whole.isEmpty()) {
        Repositories.delete(folder);
      }
      throw e;
    }
  }

  @Override
  public Repository objects() {
    return repository;
  }

  @Override
  public Map<String, Ref> refs() {
    return refs;
  }

  @Override
  public void fetch(Collection<Ref> wanted) throws IOException {
    List<Ref> missing = wanted.stream().filter(ref -> !whole.contains(ref.getObjectId())).toList();
    if (missing.isEmpty()) {
      return;
    }
    try {
      connect().fetch(cancellation.monitor(), missing, Set.copyOf(whole));
    } catch (TransportException e) {
      cancellation.check();
      throw Transports.explain(remote, e);
    } finally {
      disconnect();
    }
    checkWhole(missing);
    missing.forEach(ref -> whole.add(ref.getObjectId()));
    whole.retainAll(refs.values().stream().map(Ref::getObjectId).collect(Collectors.toSet()));
    String lines =
        whole.stream()
            .map(id -> id.name() + " " + TIPS + id.name() + "\n")
            .collect(Collectors.joining());
    Disk.write(folder.resolve("packed-refs"), lines.getBytes(US_ASCII));
  }

  @Override
  public boolean offers(ObjectId commit, Collection<Ref> tips) throws IOException {
    fetch(tips);
    if (!repository.getObjectDatabase().has(commit)) {
      return false;
    }
    try (RevWalk walk = new RevWalk(repository)) {
      walk.setRetainBody(false);
      for (Ref tip : tips) {
        if (walk.peel(walk.parseAny(tip.getObjectId())) instanceof RevCommit start) {
          walk.markStart(start);
        }
      }
      for (RevCommit next = walk.next(); next != null; next = walk.next()) {
        cancellation.check();
        if (commit.equals(next)) {
          return true;
        }
      }
      return false;
    }
  }

  @Override
  public boolean createBranch(String ref, ObjectId commit) throws IOException {
    disconnect();
    RemoteRefUpdate update =
        new RemoteRefUpdate(repository, commit.name(), commit, ref, false, null, ObjectId.zeroId());
    String said;
    try (Transport push = transports.open(repository, remote);
        PushConnection connection = push.openPush()) {
      if (connection.getRef(ref) != null) {
        return false;
      }
      connection.push(cancellation.monitor(), Map.of(ref, update));
      said = connection.getMessages();
    } catch (TransportException e) {
      throw Transports.explain(remote, e);
    }
    if (update.getStatus() != RemoteRefUpdate.Status.OK) {
      throw new RunFailure(
          "push_refused",
          remote + " refused " + ref + ": " + Transports.brief(update.getMessage() + " " + said));
    }
    return true;
  }

  @Override
  public void close() {
    disconnect();
    repository.close();
  }

  /** A fetch that was cut short, or a shallow remote, leaves objects that others refer to out. */
  private void checkWhole(List<Ref> fetched) throws IOException {
    try (ObjectWalk walk = new ObjectWalk(repository)) {
      walk.setRetainBody(false);
      for (Ref ref : fetched) {
        walk.markStart(walk.parseAny(ref.getObjectId()));
      }
      for (ObjectId known : whole) {
        walk.markUninteresting(walk.parseAny(known));
      }
      walk.checkConnectivity();
    } catch (MissingObjectException e) {
      cancellation.check();
      throw new RunFailure(
          "incomplete_repository", remote + " did not send all of its history. Is it shallow?", e);
    }
  }

  private FetchConnection connect() throws IOException {
    if (connection == null) {
      List<RefSpec> specs =
          Stream.concat(Stream.of("refs/heads/*", "refs/tags/*"), moreRefs.stream())
              .map(name -> new RefSpec(name + ":" + name))
              .toList();
      transport = transports.open(repository, remote);
      try {
        connection = transport.openFetch(specs, Constants.HEAD);
      } catch (TransportException | NotSupportedException e) {
        throw Transports.explain(remote, e);
      }
    }
    return connection;
  }

  private void disconnect() {
    if (connection != null) {
      connection.close();
      connection = null;
    }
    if (transport != null) {
      transport.close();
      transport = null;
    }
  }
}
