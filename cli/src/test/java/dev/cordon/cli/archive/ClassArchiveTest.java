package dev.cordon.cli.archive;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassArchiveTest {
  @TempDir Path root;

  @AfterEach
  void forgetTheFolder() {
    System.clearProperty(ClassArchive.FOLDER);
  }

  @Test
  void workThatHasBegunIsBegunAgainOnlyIfNothingCameOfIt() throws IOException {
    ClassArchive archive = installed("one");
    assertThat(archive.isDue()).isTrue();

    archive.begin();
    assertThat(archive.isDue()).isFalse();
    assertThat(archive.isReady()).isFalse();

    age(archive.folder().resolve("cli.stamp"));
    assertThat(archive.isDue()).isTrue();

    Files.createFile(archive.file());
    assertThat(archive.isDue()).isFalse();
    assertThat(archive.isReady()).isTrue();
  }

  @Test
  void anUpgradeDropsTheArchiveAndOlderAttemptsEvenIfItsJarIsOlder() throws IOException {
    ClassArchive archive = made("one");
    Path attempt = Files.createFile(archive.folder().resolve("cli.0.classes"));
    Path server = Files.createFile(archive.folder().resolve("server.jsa"));
    Files.createFile(archive.list());

    age(archive.jar());
    assertThat(archive.isReady()).isFalse();
    assertThat(archive.isDue()).isTrue();

    archive.begin();
    assertThat(archive.file()).doesNotExist();
    assertThat(attempt).doesNotExist();
    assertThat(archive.list()).exists();
    assertThat(server).exists();
  }

  @Test
  void aSweepTakesOnlyTheArchivesOfInstallationsThatAreGone() throws IOException {
    ClassArchive kept = made("kept");
    ClassArchive gone = made("gone");
    ClassArchive shared = made("shared");
    Path notes = Files.createFile(shared.folder().resolve("notes"));
    Path foreign = Files.createDirectory(root.resolve("cache/foreign")).resolve("cli.stamp");
    Files.writeString(foreign, "of another program\n/missing\n");
    Files.delete(gone.jar());
    Files.delete(shared.jar());

    Archiver.sweep(root.resolve("cache"));

    assertThat(kept.isReady()).isTrue();
    assertThat(gone.folder()).doesNotExist();
    assertThat(shared.file()).doesNotExist();
    assertThat(notes).exists();
    assertThat(foreign).exists();
  }

  @Test
  void thereIsNoneWithoutAFolderThatCanBeMade() throws IOException {
    assertThat(ClassArchive.of("cli", "a.jar")).isEmpty();

    Path file = Files.createFile(root.resolve("file"));
    System.setProperty(ClassArchive.FOLDER, file.resolve("below").toString());
    assertThat(ClassArchive.of("cli", "a.jar")).isEmpty();
  }

  private ClassArchive installed(String name) throws IOException {
    System.setProperty(ClassArchive.FOLDER, root.resolve("cache").resolve(name).toString());
    Path jar = Files.createFile(root.resolve(name + ".jar"));
    return ClassArchive.of("cli", jar.toString()).orElseThrow();
  }

  private ClassArchive made(String name) throws IOException {
    ClassArchive archive = installed(name);
    archive.begin();
    Files.createFile(archive.file());
    return archive;
  }

  private static void age(Path file) throws IOException {
    Files.setLastModifiedTime(file, FileTime.from(Instant.now().minus(Duration.ofHours(2))));
  }
}
