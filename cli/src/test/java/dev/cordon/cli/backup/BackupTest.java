package dev.cordon.cli.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.cordon.cli.client.Problem;
import dev.cordon.platform.git.RawPaths;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class BackupTest {
  private static final Instant NOW = Instant.parse("2030-01-31T09:00:00Z");
  private static final String WORK = "nodes/local/runs/r/workspace";

  private final List<String> warnings = new ArrayList<>();
  @TempDir Path folder;
  private Path home;
  private Path file;
  private Path other;

  @BeforeEach
  void aSmallHome() throws IOException {
    home = folder.resolve("home");
    file = folder.resolve("backup.tar.gz");
    other = folder.resolve("missing/other");
    write("format", "1\n");
    write("token", "the admin's token");
  }

  @Test
  void whatASandboxLeftComesBackAsItWas() throws IOException {
    String odd = WORK + "/café\n\\ " + "n".repeat(200);
    Files.setAttribute(write(odd, "odd"), "unix:mode", 04755);
    Files.setLastModifiedTime(write(WORK + "/locked/file", "locked"), FileTime.from(NOW));
    Files.setAttribute(home.resolve(WORK + "/locked"), "unix:mode", 0);
    Path target = RawPaths.toPath("../ÿ/" + "t".repeat(200));
    Files.createSymbolicLink(home.resolve(WORK + "/link"), target);

    Summary saved = save();

    assertThat(Restorer.restore(file, other)).isEqualTo(saved);
    assertThat(other.resolve(RawPaths.toPath(odd))).hasContent("odd");
    assertThat(modeOf(other.resolve(RawPaths.toPath(odd)))).isEqualTo(0755);
    assertThat(Files.readSymbolicLink(other.resolve(WORK + "/link"))).isEqualTo(target);
    for (Path each : List.of(home, other)) {
      assertThat(modeOf(each.resolve(WORK + "/locked"))).isZero();
      Files.setAttribute(each.resolve(WORK + "/locked"), "unix:mode", 0700);
    }
    assertThat(Files.getLastModifiedTime(other.resolve(WORK + "/locked/file")).toInstant())
        .isEqualTo(NOW);
    assertThat(other.resolve("format")).hasContent("1");
    assertThat(List.of(modeOf(file), modeOf(other))).containsExactly(0600, 0700);
  }

  @Test
  void whatIsRebuiltIsLeftOutAndTheOwnersLinksAreFollowed() throws IOException {
    for (String name : List.of("server.json", "logs/a", "tables/a", "nodes/local/mirrors/a")) {
      write(name, "x");
    }
    Files.createSymbolicLink(
        home.resolve("config.yaml"), Files.writeString(folder.resolve("elsewhere"), "{}"));

    save();
    Restorer.restore(file, other);

    try (Stream<Path> files = Files.walk(other)) {
      assertThat(files.filter(path -> Files.isRegularFile(path, NOFOLLOW_LINKS)))
          .map(path -> other.relativize(path).toString())
          .containsExactlyInAnyOrder("config.yaml", "format", "lock", "token");
    }
  }

  @Test
  void aFolderNestedTooDeepIsNamedAndStopsNothing() throws IOException {
    write(WORK + ("/" + "d".repeat(250)).repeat(13), "deep");

    save();

    assertThat(warnings).singleElement().asString().contains("nested too deep", WORK);
    assertThat(Restorer.restore(file, other).bytes()).isEqualTo(19);
  }

  @Test
  void aHomeInUseIsNeitherSavedNorRestored() throws IOException {
    save();
    try (FileChannel lock = FileChannel.open(home.resolve("lock"), StandardOpenOption.WRITE)) {
      assertThat(lock.lock().isValid()).isTrue();
      assertThatThrownBy(this::save).hasMessageContaining("a server is using");
      assertThatThrownBy(() -> Restorer.restore(file, home))
          .hasMessageContaining("a server is using");
    }
    assertThatThrownBy(() -> Restorer.restore(file, home)).hasMessageContaining("not an empty");
    assertThat(Restorer.check(file).createdAt()).isEqualTo(NOW);
  }

  @Test
  void aBackupIsOfAHomeAndLiesOutsideIt() {
    assertThatThrownBy(() -> Packer.save(other, file, NOW, warnings::add))
        .hasMessageContaining("no server has kept its state");
    assertThatThrownBy(() -> Packer.save(home, home.resolve("b"), NOW, warnings::add))
        .hasMessageContaining("is in the home");
  }

  @Test
  void noCutAndNoChangedByteGivesAnotherHome() throws IOException {
    Summary saved = save();
    byte[] whole = Files.readAllBytes(file);
    for (int at = 0; at < whole.length; at += 3) {
      Files.write(file, Arrays.copyOf(whole, at));
      assertRefused("backup.tar.gz is ");
      byte[] changed = whole.clone();
      changed[at] ^= 0x10;
      Files.write(file, changed);
      try {
        assertThat(Restorer.check(file)).as("gzip ignores byte %d", at).isEqualTo(saved);
      } catch (Problem refused) {
        assertThat(refused.word()).isEqualTo("bad_backup");
      }
    }
  }

  @Test
  void aFileThatWasChangedAndZippedAgainFailsTheDigest() throws IOException {
    save();
    byte[] tar;
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
      tar = in.readAllBytes();
    }
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write(new String(tar, UTF_8).replace("admin's", "other's").getBytes(UTF_8));
    }
    assertRefused("do not have the digest");
  }

  static List<Arguments> hostile() {
    List<Entry> toWork = new ArrayList<>();
    for (int depth = 1; depth <= 5; depth++) {
      toWork.add(entry(Entry.Kind.FOLDER, "home/" + Path.of(WORK).subpath(0, depth), ""));
    }
    toWork.add(entry(Entry.Kind.LINK, "home/" + WORK + "/out", "../../../../../.."));
    toWork.add(file("home/" + WORK + "/out/escaped"));
    return List.of(
        arguments("not in a folder of the home", List.of(file("home/../escaped"))),
        arguments("not in a folder of the home", List.of(file("/escaped"))),
        arguments("not in a folder of the home", List.of(file("home/.."))),
        arguments("not in a folder of the home", toWork),
        arguments("there twice", List.of(file("home/format"))),
        arguments("would follow it", List.of(entry(Entry.Kind.LINK, "home/kafka", ".."))),
        arguments("no backup holds", List.of(file("home/server.json"))),
        arguments("no backup holds", List.of(file("home/" + "n".repeat(4000)))),
        arguments("cut short", List.of(file("home/" + "n".repeat(17_000)))),
        arguments("special mode", List.of(new Entry(Entry.Kind.FILE, "home/sh", 04755, 0, 0, ""))));
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("hostile")
  void aHostileBackupWithTheRightDigestIsRefused(String why, List<Entry> entries)
      throws IOException {
    forge(Entry.FORMAT, entries);
    assertRefused(why);
  }

  @Test
  void aLaterFormatAndABackupTooLargeForTheDiskAreRefused() throws IOException {
    forge(2, List.of());
    assertRefused("has format 2");
    save();
    assertThatThrownBy(() -> Reader.read(file, 12_300, entry -> OutputStream.nullOutputStream()))
        .hasMessageContaining("more than the 12300 bytes that are free");
  }

  @Test
  void aFailureWhileWritingLeavesNothing() throws IOException {
    forge(Entry.FORMAT, List.of(file("home/" + "n".repeat(300))));
    Path empty = Files.createDirectory(folder.resolve("empty"));

    assertThatThrownBy(() -> Restorer.restore(file, other)).isInstanceOf(IOException.class);
    assertThatThrownBy(() -> Restorer.restore(file, empty)).isInstanceOf(IOException.class);

    assertThat(folder.resolve("missing")).doesNotExist();
    assertThat(empty).isEmptyDirectory();
  }

  private void assertRefused(String why) {
    assertThatThrownBy(() -> Restorer.restore(file, other))
        .isInstanceOf(Problem.class)
        .hasMessageContaining(why);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("home", "backup.tar.gz");
  }

  private void forge(int format, List<Entry> entries) throws IOException {
    Packer packer = new Packer(Files.newOutputStream(file), warnings::add);
    packer.begin(format, NOW);
    packer.add(entry(Entry.Kind.FOLDER, "home", ""), InputStream.nullInputStream());
    packer.add(
        new Entry(Entry.Kind.FILE, "home/format", 0600, 0, 1, ""),
        new ByteArrayInputStream(new byte[] {'1'}));
    for (Entry entry : entries) {
      packer.add(entry, InputStream.nullInputStream());
    }
    packer.end(NOW);
  }

  private static Entry file(String name) {
    return entry(Entry.Kind.FILE, name, "");
  }

  private static Entry entry(Entry.Kind kind, String name, String target) {
    return new Entry(kind, name, 0700, 0, 0, target);
  }

  private Summary save() throws IOException {
    return Packer.save(home, file, NOW, warnings::add);
  }

  private Path write(String name, String text) throws IOException {
    Path path = home.resolve(RawPaths.toPath(name));
    Files.createDirectories(path.getParent());
    return Files.writeString(path, text);
  }

  private static int modeOf(Path path) throws IOException {
    return (Integer) Files.getAttribute(path, "unix:mode") & 07777;
  }
}
