package dev.cordon.workspace.snapshot;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.platform.snapshot.DamagedSnapshot;
import dev.cordon.platform.snapshot.Item;
import dev.cordon.platform.snapshot.SnapshotDiff;
import dev.cordon.platform.snapshot.SnapshotReader;
import dev.cordon.platform.snapshot.SnapshotStore;
import dev.cordon.platform.snapshot.SnapshotWriter;
import dev.cordon.platform.snapshot.Stored;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.run.RunId;
import dev.cordon.workspace.disk.Removal;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Native tools make the folders and judge what comes back. */
class SnapshotTest {
  private static final String DESCRIBE =
      "find . -mindepth 1 \\( -type l -printf '%p -> %l\\n' \\) -o -printf '%p %y %m %T@\\n' 2>&1 | sort;"
          + " chmod -R u+rX .; find . -type f -exec sha256sum {} + | sort";

  @TempDir Path folder;
  private SnapshotStore store;
  private Path owner;
  private Path root;
  private Path project;

  @BeforeEach
  void makeFolders() throws IOException {
    store = new SnapshotStore(Files.createDirectory(folder.resolve("home")));
    owner = store.of(new RunId("r"));
    root = folder.resolve("run");
    project = Files.createDirectories(root.resolve("workspace/project"));
  }

  @Test
  void oddNamesModesLinksAndSizesComeBackExactly() throws Exception {
    bash(
        project,
        """
        mkdir -p empty locked/in 'a b'; echo x > locked/in/f; : > nothing; echo y > $'new\\nline'
        echo z > $'\\xff\\xfe'; echo w > ./-rf; echo s > secret; echo e > run; touch -d 2001-01-01 run
        for n in 65535 65536 65537 1048576 3000001; do head -c $n /dev/urandom > size$n; done
        ln -s /no/such/file absolute; ln -s ../../.. up; ln -s $'\\xff' dangling; ln -s locked/ slash
        chmod 755 run; chmod 0 secret locked/in; chmod 500 locked
        """);

    Path copy = restore(take(Optional.empty()), owner);

    assertThat(bash(copy, DESCRIBE)).contains("size3000001").isEqualTo(bash(root, DESCRIBE));
  }

  @Test
  void aPipeIsPassedOverAndSetUserIdIsDropped() throws Exception {
    bash(project, "mkfifo pipe; echo x > program; chmod 6755 program");

    Path copy = restore(take(Optional.empty()), owner).resolve("workspace/project");

    assertThat(bash(copy, "stat -c '%n %a' *")).isEqualTo("program 755\n");
  }

  @Test
  void aLaterSnapshotStoresAndNamesOnlyWhatChanged() throws Exception {
    bash(
        project,
        "mkdir .git d; head -c 500000 /dev/urandom > same; for f in edited gone mode d/f; do echo 1 > $f; done");
    Stored first = take(Optional.empty());
    long before = storedBytes();
    // An edit that keeps the size and the time is still seen.
    bash(
        project,
        "touch -r edited .git/t; echo 2 > edited; touch -r .git/t edited; rm -r gone d; echo 1 > d; chmod +x mode");

    Stored second = take(Optional.of(first));

    List<String> paths = new ArrayList<>();
    try (SnapshotReader reader = store.reader(owner)) {
      SnapshotDiff.between(
          reader,
          SnapshotStore.PROJECT,
          first,
          second,
          (path, old, now) -> paths.add(path + (old == null ? "+" : now == null ? "-" : "")));
    }
    assertThat(paths).containsExactly("d+", "d/f-", "edited", "gone-", "mode");
    assertThat(storedBytes() - before).isLessThan(5000);
    assertThat(restore(first, owner).resolve("workspace/project/edited")).hasContent("1");
  }

  @Test
  void neitherNamesNorContentsAreStoredInTheClear() throws Exception {
    bash(project, "echo plain-content > plain-name; yes plain-content | head -c 2000000 > large");

    take(Optional.empty());

    assertThat(bash(folder.resolve("home"), "grep -rl plain- . || echo none")).isEqualTo("none\n");
  }

  @Test
  void aChangedByteOrAnotherKeyIsRefused() throws Exception {
    bash(project, "echo content > f");
    Stored snapshot = take(Optional.empty());
    SnapshotStore own = store;

    store = new SnapshotStore(Files.createDirectory(folder.resolve("other")));
    assertThatThrownBy(() -> restore(snapshot, owner)).isInstanceOf(DamagedSnapshot.class);

    store = own;
    try (RandomAccessFile pack =
        new RandomAccessFile(owner.resolve(snapshot.pack()).toFile(), "rw")) {
      pack.seek(52);
      int was = pack.read();
      pack.seek(52);
      pack.write(was ^ 1);
    }
    assertThatThrownBy(() -> restore(snapshot, owner)).isInstanceOf(DamagedSnapshot.class);
  }

  @Test
  void anHeirOutlivesItsOwnerAndALargeFileIsStoredOnce() throws Exception {
    bash(project, "head -c 2000000 /dev/urandom > large; echo small > small");
    Stored snapshot = take(Optional.empty());
    Path first = owner;
    Path heir = store.of(new RunId("heir"));
    store.inherit(first, heir);
    owner = store.of(new RunId("unrelated"));
    take(Optional.empty());

    assertThat(storedBytes()).isBetween(2_000_000L, 2_100_000L);
    Removal.remove(first);
    assertThat(restore(snapshot, heir).resolve("workspace/project/small")).hasContent("small");
  }

  @Test
  void restoringNeverWritesThroughALink() throws Exception {
    bash(project, "mkdir d; echo x > d/f; echo x > f");
    Stored snapshot = take(Optional.empty());
    Path outside = Files.createDirectory(folder.resolve("outside"));
    Path target = Files.createDirectories(folder.resolve("target/workspace/project"));
    Files.createSymbolicLink(target.resolve("d"), outside);
    Files.createSymbolicLink(target.resolve("f"), outside.resolve("f"));

    try (SnapshotReader reader = store.reader(owner)) {
      new Restorer(reader, () -> false).restore(snapshot, folder.resolve("target"));
    }

    assertThat(outside).isEmptyDirectory();
  }

  @Test
  void anOpenThatHangsOnAPipeIsLeftBehind() throws Exception {
    bash(project, "mkfifo pipe");
    Watchdog watchdog = new Watchdog(Duration.ofMillis(1));

    try (OpenFolder open = OpenFolder.of(project)) {
      assertThatThrownBy(() -> watchdog.supervise(() -> watchdog.opening(() -> open.read("pipe"))))
          .isInstanceOf(Watchdog.Stalled.class);
      bash(project, ": > pipe");
    }
  }

  @Test
  void aFileLargerThanTheDiskIsRefusedBeforeItIsRead() throws IOException {
    try (SnapshotWriter writer = store.writer(owner)) {
      assertThatThrownBy(
              () ->
                  writer.file(
                      () -> {
                        throw new AssertionError("it was read");
                      },
                      1L << 60,
                      Optional.empty()))
          .hasMessageContaining("too little room");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ".", "..", "a/b", "/etc", "a\0"})
  void noNameCanLeaveItsFolder(String name) {
    Stored content = new Stored("0".repeat(32), 0, 0, Digest.of(""));

    assertThatThrownBy(() -> new Item(name, Item.Kind.FILE, 0, 0, Item.Stamp.NONE, content))
        .isInstanceOf(IllegalArgumentException.class);
  }

  private Stored take(Optional<Stored> before) throws IOException {
    try (SnapshotReader reader = store.reader(owner);
        SnapshotWriter writer = store.writer(owner)) {
      return new Walk(reader, writer, path -> true, Optional.empty(), () -> false)
          .take(root, before)
          .root();
    }
  }

  private Path restore(Stored snapshot, Path from) throws IOException {
    Path copy = Files.createTempDirectory(folder, "copy");
    try (SnapshotReader reader = store.reader(from)) {
      new Restorer(reader, () -> false).restore(snapshot, copy);
    }
    return copy;
  }

  private long storedBytes() throws Exception {
    return Long.parseLong(
        bash(
                folder.resolve("home"),
                "find snapshots -type f -printf '%i %s\\n' | sort -u | awk '{n += $2} END {print n}'")
            .strip());
  }

  private static String bash(Path in, String script) throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder("bash", "-ec", script).directory(in.toFile()).redirectErrorStream(true);
    builder.environment().put("LC_ALL", "C");
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), ISO_8859_1);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
