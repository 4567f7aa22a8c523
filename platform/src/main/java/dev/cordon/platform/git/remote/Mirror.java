package dev.cordon.platform.git.remote;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.git.Repositories;
import dev.cordon.platform.value.RunFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.eclipse.jgit.errors.MissingObjectException;
import org.eclipse.jgit.internal.storage.file.FileRepository;
import org.eclipse.jgit.internal.storage.file.GC;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.ObjectWalk;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevObject;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.storage.pack.PackConfig;

/**
 * A bare copy of what has been needed of a remote repository.
 *
 * <p>Names are always read from the remote, so a force-push or a deleted branch cannot leave a
 * stale answer. The copy's own refs, {@code refs/tips/ID}, say only which objects it holds whole.
 */
final class Mirror implements Origin {
  private static final String TIPS = "refs/tips/";
  private static final int MAX_PACKS = 50;

  private final Remote remote;
  private final Path tipsFile;
  private final Repository repository;
  private final Conversation conversation;
  private final Cancellation cancellation;
  private final Set<ObjectId> whole = new TreeSet<>();
  private Map<String, Ref> refs = Map.of();

  private Mirror(
      Remote remote,
      Path folder,
      List<String> moreRefs,
      Transports transports,
      Cancellation cancellation)
      throws IOException {
    this.remote = remote;
    this.tipsFile = folder.resolve("packed-refs");
    this.repository = Repositories.bare(folder);
    this.conversation = new Conversation(remote, repository, moreRefs, transports, cancellation);
    this.cancellation = cancellation;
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
      mirror.refs = mirror.conversation.refs();
      for (Ref tip : mirror.repository.getRefDatabase().getRefsByPrefix(TIPS)) {
        mirror.whole.add(tip.getObjectId());
      }
      mirror.repackIfScattered();
      return mirror;
    } catch (IOException | RuntimeException e) {
      mirror.close();
      if (!Files.exists(mirror.tipsFile)) {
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
    if (!areWhole(missing)) {
      conversation.fetch(missing, Set.copyOf(whole));
      if (!areWhole(missing)) {
        throw new RunFailure(
            "incomplete_repository", remote + " did not send all of its history. Is it shallow?");
      }
    }
    missing.forEach(ref -> whole.add(ref.getObjectId()));
    whole.retainAll(refs.values().stream().map(Ref::getObjectId).collect(Collectors.toSet()));
    String lines =
        whole.stream()
            .map(id -> id.name() + " " + TIPS + id.name() + "\n")
            .collect(Collectors.joining());
    Disk.write(tipsFile, lines.getBytes(US_ASCII));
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
    return conversation.move(ref, ObjectId.zeroId(), commit);
  }

  @Override
  public boolean advanceBranch(String ref, ObjectId from, ObjectId to) throws IOException {
    return conversation.move(ref, from, to);
  }

  @Override
  public boolean deleteBranch(String ref, ObjectId commit) throws IOException {
    return conversation.delete(ref, commit);
  }

  @Override
  public void close() {
    conversation.close();
  }

  /** Having a tip proves little: a fetch that was cut short may have left its history out. */
  private boolean areWhole(List<Ref> tips) throws IOException {
    try (ObjectWalk walk = new ObjectWalk(repository)) {
      walk.setRetainBody(false);
      for (Ref ref : tips) {
        walk.markStart(walk.parseAny(ref.getObjectId()));
      }
      for (ObjectId known : whole) {
        walk.markUninteresting(walk.parseAny(known));
      }
      while (walk.next() != null) {
        cancellation.check();
      }
      for (RevObject next = walk.nextObject(); next != null; next = walk.nextObject()) {
        cancellation.check();
        if (!walk.getObjectReader().has(next)) {
          return false;
        }
      }
      return true;
    } catch (MissingObjectException e) {
      return false;
    }
  }

  /** Each fetch adds a pack. Joining them also drops what no tip reaches any more. */
  private void repackIfScattered() throws IOException {
    FileRepository files = (FileRepository) repository;
    if (files.getObjectDatabase().getPacks().size() > MAX_PACKS) {
      PackConfig config = new PackConfig();
      config.setBuildBitmaps(false);
      config.setDeltaCompress(false);
      GC collector = new GC(files);
      collector.setPackConfig(config);
      collector.setProgressMonitor(cancellation.monitor());
      collector.setExpireAgeMillis(0);
      collector.setPackExpireAgeMillis(0);
      collector.repack();
    }
  }
}
