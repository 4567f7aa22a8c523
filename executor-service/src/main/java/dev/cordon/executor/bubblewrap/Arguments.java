package dev.cordon.executor.bubblewrap;

import dev.cordon.executor.layout.Identity;
import dev.cordon.executor.layout.Layout;
import dev.cordon.executor.layout.Mount;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The command line of {@code bwrap}. Later mounts lie over earlier ones. */
final class Arguments {
  private final List<String> words = new ArrayList<>();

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
    mounts.addAll(layout.own());
    mounts.addAll(node.toolchains());
    mounts.addAll(node.masks(layout.state()));
    mounts.addAll(layout.work());
    line.makeParents(mounts);
    for (Mount mount : mounts) {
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

  /** Left to itself, bubblewrap makes some of these for root alone. */
  private void makeParents(List<Mount> mounts) {
    Set<Path> folders = new TreeSet<>();
    for (Mount mount : mounts) {
      for (Path above = Path.of(mount.target()).getParent();
          above != null && above.getNameCount() > 0;
          above = above.getParent()) {
        folders.add(above);
      }
    }
    mounts.forEach(mount -> folders.removeIf(folder -> folder.startsWith(mount.target())));
    folders.forEach(folder -> add("--dir", folder.toString()));
  }

  private void add(String... more) {
    words.addAll(List.of(more));
  }
}
