package dev.cordon.workspace.checkout;

import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.git.GitPath;
import dev.cordon.platform.git.RawPaths;
import dev.cordon.platform.git.Repositories;
import dev.cordon.platform.git.TreeEntry;
import dev.cordon.platform.git.Trees;
import dev.cordon.platform.git.lfs.LfsFolder;
import dev.cordon.platform.git.lfs.LfsPointer;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.workspace.disk.Removal;
import dev.cordon.workspace.disk.Stat;
import dev.cordon.workspace.history.Base;
import dev.cordon.workspace.history.Packs;
import dev.cordon.workspace.rules.Ignores;
import dev.cordon.workspace.tree.Baseline;
import dev.cordon.workspace.tree.Warnings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Repository;

/**
 * Checks out one repository with its LFS files and submodules, and notes how each file was left.
 */
public final class Checkout {
  private static final int MAX_SUBMODULES = 200;
  private static final int MAX_NESTING = 5;

  /** Git reads a file again when its entry in the index has no size and no time. */
  private static final Stat UNKNOWN = new Stat(0, 0, 0, 0, 0, 0, 0, 0);

  private final Sources sources;
  private final Map<String, Boolean> allowed;
  private final Path storeFolder;
  private final Warnings warnings;
  private final Cancellation cancellation;
  private final Map<GitPath, Baseline.Mark> marks = new HashMap<>();
  private int submodules;

  /**
   * Makes a checkout, to be used once.
   *
   * @param allowed where the bindings let submodules come from
   * @param storeFolder becomes Cordon's own repository of all that was checked out
   */
  public Checkout(
      Sources sources,
      Map<String, Boolean> allowed,
      Path storeFolder,
      Warnings warnings,
      Cancellation cancellation) {
    this.allowed = allowed;
    this.sources = sources;
    this.storeFolder = storeFolder;
    this.warnings = warnings;
    this.cancellation = cancellation;
  }

  /** Carries out an order, and returns the commit that its ref meant. */
  public Base of(Order order) throws IOException {
    return checkOut(order, storeFolder, 0);
  }

  /** How each file that is as the base has it was left. */
  public Map<GitPath, Baseline.Mark> marks() {
    return marks;
  }

  private Base checkOut(Order order, Path own, int nesting) throws IOException {
    Base base =
        order.remote().isEmpty()
            ? Base.NONE
            : sources
                .histories()
                .bring(order.remote().get(), order.ref(), own, warnings, cancellation);
    if (order.uncommitted()) {
      sources.ownFiles().checkFiles(order.remote().orElseThrow());
    }
    GitFolder git = GitFolder.create(Files.createDirectories(order.folder()));
    try (Repository store = Repositories.bare(own);
        ObjectReader reader = store.newObjectReader()) {
      SharedHistory history = SharedHistory.of(store, own, base, order, cancellation);
      ObjectId tree = Trees.of(reader, history.base().commit());
      List<Planned> committed = Planned.in(reader, tree, cancellation);
      List<Planned> files =
          order.uncommitted()
              ? Planned.in(
                  reader,
                  Uncommitted.treeOf(order, store, tree, git.lfs(), cancellation),
                  cancellation)
              : committed;
      bringLfs(order, reader, committed, git.lfs());
      List<Written> written = new ArrayList<>();
      FileCheckout writer = new FileCheckout(store, git.lfs(), order.folder(), cancellation);
      Together.run(
          List.of(
              () -> history.giveTo(git, order.branch(), cancellation),
              () -> written.addAll(writer.write(files))));
      git.writeIndex(note(order.top(), committed, written));
      checkOutSubmodules(order, reader, tree, files, nesting);
    }
    return base;
  }

  /** Marks the files that were written as the base has them, and lists the base for the index. */
  private List<Written> note(GitPath top, List<Planned> committed, List<Written> written) {
    Map<GitPath, Written> byPath = new HashMap<>(2 * written.size());
    written.forEach(file -> byPath.put(file.path(), file));
    List<Written> index = new ArrayList<>();
    for (Planned planned : committed) {
      Written file = byPath.get(planned.path());
      if (file != null && file.entry().equals(planned.entry())) {
        marks.put(top.child(file.path().raw()), Baseline.Mark.of(file.stat(), file.onDisk()));
        index.add(file);
      } else {
        index.add(new Written(planned.path(), planned.entry(), UNKNOWN, planned.entry().id()));
      }
    }
    return index;
  }

  private void bringLfs(Order order, ObjectReader reader, List<Planned> files, LfsFolder into)
      throws IOException {
    Map<GitPath, LfsPointer> pointers = new LinkedHashMap<>();
    for (Planned file : files) {
      if (file.conversion().lfs()) {
        LfsPointer.in(reader, file.entry())
            .ifPresent(pointer -> pointers.put(file.path(), pointer));
      }
    }
    if (pointers.isEmpty()) {
      return;
    }
    LfsFolder cache;
    try {
      cache = sources.lfs().download(order.remote().orElseThrow(), pointers.values(), cancellation);
    } catch (RunFailure e) {
      warnings.add("LFS files are checked out as their pointers. " + e.getMessage());
      return;
    }
    for (Map.Entry<GitPath, LfsPointer> each : pointers.entrySet()) {
      cancellation.check();
      LfsPointer object = each.getValue();
      if (!into.has(object) && cache.has(object)) {
        Files.createDirectories(into.pathOf(object).getParent());
        Files.copy(cache.pathOf(object), into.pathOf(object));
      } else if (!into.has(object)) {
        warnings.add(
            "Checked out as its pointer, as LFS lacks the object: "
                + order.top().child(each.getKey().raw()));
      }
    }
  }

  private void checkOutSubmodules(
      Order order, ObjectReader reader, ObjectId tree, List<Planned> files, int nesting)
      throws IOException {
    List<Planned> links =
        files.stream().filter(file -> file.entry().kind() == TreeEntry.Kind.SUBMODULE).toList();
    if (links.isEmpty()) {
      return;
    }
    byte[] gitmodules =
        Trees.head(reader, Trees.read(reader, tree).get(".gitmodules"), Ignores.MAX_FILE_BYTES);
    Submodules places =
        new Submodules(order.remote().orElseThrow(), sources.transports(), allowed, gitmodules);
    for (Planned link : links) {
      Path own = storeFolder.resolve("submodules/" + ++submodules);
      try {
        if (submodules > MAX_SUBMODULES || nesting >= MAX_NESTING) {
          throw new RunFailure(
              "unsafe_repository", "There are over 200, or they nest over 5 deep.");
        }
        checkOut(
            order.submodule(places.remoteOf(link.path()), link.path(), link.entry().id()),
            own,
            nesting + 1);
        Packs.link(Repositories.packFolder(own), Repositories.packFolder(storeFolder));
      } catch (RunFailure e) {
        Path folder = RawPaths.resolve(order.folder(), link.path());
        Removal.remove(folder);
        Files.createDirectory(folder);
        warnings.add(
            "The submodule "
                + order.top().child(link.path().raw())
                + " is left empty. "
                + e.getMessage());
      }
    }
  }
}
