package dev.cordon.executor.conformance;

import static dev.cordon.executor.conformance.Run.output;
import static dev.cordon.executor.conformance.Run.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.cordon.executor.sandbox.FileException;
import dev.cordon.executor.sandbox.FileException.Reason;
import dev.cordon.executor.sandbox.FileTree;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.platform.node.FileEntry;
import dev.cordon.schemas.run.SandboxPath;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** Listing, changing and watching files, as a command would. */
interface TreeCases extends Cases {
  @Test
  default void aListingIsWhatCommandsSeeAndEntersNoLink() throws IOException {
    Sandbox sandbox = site().start();
    FileTree tree = sandbox.tree();
    output(
        sandbox,
        """
        mkdir -p a/b/c; printf 12345 >$'a/é \\n x'; chmod 640 a/é*; touch -d @86400 a/é*
        ln -s /usr a/out; ln -s nowhere a/broken
        """);

    assertThat(tree.list(at("a"), 1))
        .extracting(it -> at(it.path()).name(), FileEntry::type, it -> it.target().orElse(""))
        .containsExactly(
            tuple("b", FileEntry.Type.folder, ""),
            tuple("broken", FileEntry.Type.link, "nowhere"),
            tuple("out", FileEntry.Type.folder, "/usr"),
            tuple("é \n x", FileEntry.Type.file, ""));
    assertThat(tree.list(at("."), 2)).hasSize(5);
    assertThat(tree.list(at("."), 9)).hasSize(6);
    assertThat(tree.stat(at("a/é \n x")))
        .isEqualTo(
            new FileEntry(
                "/workspace/project/a/é \n x",
                FileEntry.Type.file,
                5,
                0640,
                "sandbox",
                "sandbox",
                Instant.ofEpochSecond(86400),
                Optional.empty()));
    assertThat(tree.stat(at("/")).type()).isEqualTo(FileEntry.Type.folder);
    assertRefused(Reason.NOT_FOUND, () -> tree.stat(at("missing")));
    assertRefused(Reason.NOT_FOUND, () -> tree.list(at("missing"), 1));
    assertRefused(Reason.NOT_FOLDER, () -> tree.list(at("a/é \n x"), 1));
  }

  @Test
  default void aMoveCrossesMountsAndLosesNothingBetweenTheHomesTwoNames() throws IOException {
    Sandbox sandbox = site().start();
    FileTree tree = sandbox.tree();
    tree.makeFolder(at("/home/user/made/deep"));
    output(sandbox, "cd ~/made; echo 'echo ran' >deep/run; chmod +x deep/run; ln -s deep/run link");

    tree.move(at("/home/user/made/deep/run"), at("/home/sandbox/made/deep/run"));
    assertRefused(
        Reason.OTHER, () -> tree.move(at("/home/user/made"), at("/home/sandbox/made/deep/in")));
    tree.move(at("/home/user/made"), at("new/place"));
    tree.move(at("new/place"), at("new/name"));

    assertThat(output(sandbox, "new/name/link; find . ~ -mindepth 1 | sort"))
        .isEqualTo(
            "ran\n./new\n./new/name\n./new/name/deep\n./new/name/deep/run\n./new/name/link\n");
    assertRefused(Reason.EXISTS, () -> tree.makeFolder(at("new")));
    assertRefused(Reason.NOT_FOLDER, () -> tree.makeFolder(at("new/name/deep/run")));
    assertRefused(Reason.NOT_FOUND, () -> tree.move(at("missing"), at("other/place")));
  }

  @Test
  default void nothingIsChangedThatACommandCouldNotChange() throws IOException {
    site().file("locked/file", "kept");
    Sandbox sandbox = site().start(site().spec().readOnly(List.of(at("locked"))));
    FileTree tree = sandbox.tree();
    output(
        sandbox,
        "mkdir -p gone/deep part/shut; touch ~/own part/shut/file; ln -s ~ gone/deep/link; chmod 500 part/shut");

    assertRefused(Reason.READ_ONLY, () -> tree.makeFolder(at("locked/new")));
    assertRefused(Reason.READ_ONLY, () -> tree.remove(at("locked/file")));
    assertRefused(Reason.READ_ONLY, () -> tree.move(at("locked/file"), at("taken")));
    assertRefused(Reason.READ_ONLY, () -> tree.move(at("gone"), at("locked/gone")));
    assertRefused(Reason.DENIED, () -> tree.remove(at("locked")));
    assertRefused(Reason.READ_ONLY, () -> tree.remove(SandboxPath.PROJECT));
    tree.remove(at("gone"));
    assertRefused(Reason.NOT_FOUND, () -> tree.remove(at("gone")));
    assertRefused(Reason.PARTLY_DONE, () -> tree.move(at("part"), at("/tmp/part")));

    assertThat(output(sandbox, "find . ~ /tmp/part -type f | sort"))
        .isEqualTo("./locked/file\n./part/shut/file\n/home/sandbox/own\n/tmp/part/shut/file\n");
  }

  @Test
  default void aWatchFollowsNewFoldersAndEndsWithItsListener() throws IOException {
    Sandbox sandbox = site().start();
    output(sandbox, "mkdir old");
    List<String> heard = new CopyOnWriteArrayList<>();
    AtomicBoolean inPlace = new AtomicBoolean();
    FutureTask<Boolean> watch =
        new FutureTask<>(
            () -> {
              sandbox
                  .tree()
                  .watch(
                      SandboxPath.PROJECT,
                      true,
                      change -> {
                        inPlace.set(true);
                        change.ifPresent(it -> heard.add(it.type() + " " + it.name()));
                        if (heard.contains("remove new/deep/moved")) {
                          throw new IOException("enough");
                        }
                      });
              return true;
            });
    new Thread(watch).start();
    until(() -> inPlace.get() || watch.isDone());

    output(sandbox, "echo a >old/file; chmod +x old/file; mkdir -p new/deep; touch new/deep/first");
    until(() -> heard.contains("create new/deep/first") || watch.isDone());
    output(sandbox, "mv old/file new/deep/moved; rm new/deep/moved");

    until(watch::isDone);
    assertThatThrownBy(watch::get).hasRootCauseMessage("enough");
    assertThat(heard)
        .containsSubsequence(
            "create old/file",
            "write old/file",
            "chmod old/file",
            "create new",
            "create new/deep",
            "rename old/file",
            "create new/deep/moved",
            "remove new/deep/moved");
    until(() -> sandbox.processes().isEmpty());
  }

  private static SandboxPath at(String path) {
    return SandboxPath.of(path);
  }

  private static void assertRefused(Reason reason, ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            FileException.class, e -> assertThat(e.reason()).as(e.getMessage()).isEqualTo(reason));
  }
}
