package dev.cordon.executor.bubblewrap;

import dev.cordon.executor.layout.Identity;
import dev.cordon.executor.layout.Layout;
import dev.cordon.executor.layout.Mount;
import dev.cordon.schemas.run.SandboxPath;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The command line of {@code bwrap}. Later mounts lie over earlier ones. */
final class Arguments {
  private final List<String> words = new ArrayList<>();

  private final Set<Path> folders = new HashSet<>();

  private Arguments() {}

  static List<String> of(Path bwrap, NodeView node, Layout layout) throws IOException {
    Arguments line = new Arguments();
    line.add(
        bwrap.toString(),
        "--unshare-pid",
        "--unshare-net",
        "--unshare-ipc",
        "--unshare-uts",
        "--unshare-cgroup-try");
    line.add(
        "--as-pid-1",
        "--new-session",
        "--hostname",
        Identity.HOST,
        "--info-fd",
        "1",
        "--cap-drop",
        "ALL");
    if (layout.account().leased()) {
      // Only root can mount from Cordon's private home. The guest gives these up as its first act.
      line.add("--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID", "--cap-add", "CAP_SETPCAP");
    } else {
      line.add("--unshare-user");
    }
    line.add("--proc", "/proc", "--dev", "/dev");
    node.links().forEach((link, target) -> line.add("--symlink", target, link));
    List<Mount> mounts = new ArrayList<>(node.system());
    mounts.addAll(NodeEtc.generate(layout.state()));
    // A toolchain keeps its place, and no mount point may lie where commands can leave a link.
    Path second = Path.of(SandboxPath.USER_HOME.value());
    boolean isTaken =
        node.toolchains().stream().anyMatch(it -> Path.of(it.target()).startsWith(second));
    layout.own().stream()
        .filter(mount -> !isTaken || !second.equals(Path.of(mount.target())))
        .forEach(mounts::add);
    mounts.addAll(node.toolchains());
    mounts.addAll(node.masks(layout.state()));
    mounts.addAll(layout.work());

    for (Mount mount : mounts) {
      line.makeFolder(Path.of(mount.target()).getParent());
      // A toolchain may have been removed since it was found.
      String option =
          mount.writable()
              ? "--bind"
              : node.toolchains().contains(mount) ? "--ro-bind-try" : "--ro-bind";
      line.add(option, mount.source().toString(), mount.target());
    }
    line.add("--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/", "--");
    line.words.addAll(layout.guestCommand());
    return line.words;
  }

  /** Left to itself, bubblewrap makes the folders above a mount for root alone. */
  private void makeFolder(@Nullable Path folder) {
    if (folder != null && folder.getNameCount() > 0 && folders.add(folder)) {
      makeFolder(folder.getParent());
      add("--dir", folder.toString());
    }
  }

  private void add(String... more) {
    words.addAll(List.of(more));
  }
}
