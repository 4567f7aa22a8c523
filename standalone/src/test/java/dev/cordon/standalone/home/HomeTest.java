package dev.cordon.standalone.home;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HomeTest {
  @TempDir Path folder;

  @Test
  void aFolderThatOthersCouldReadBecomesPrivate() throws IOException {
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    try (Home home = Home.open(folder)) {
      home.announce("http://127.0.0.1:1", "127.0.0.1:2", "http://127.0.0.1:3");
    }
    assertThat(permissions(folder)).isEqualTo("rwx------");
    assertThat(permissions(folder.resolve("server.json"))).isEqualTo("rw-------");
  }

  @Test
  void theAddressesOfAServerThatCrashedAreRemoved() throws IOException {
    try (Home home = Home.open(folder)) {
      home.announce("http://127.0.0.1:1", "127.0.0.1:2", "http://127.0.0.1:3");
    }
    try (Home home = Home.open(folder)) {
      assertThat(folder.resolve("server.json")).doesNotExist();
    }
  }

  @Test
  void aSecondServerIsRefused() throws IOException {
    try (Home first = Home.open(folder)) {
      assertThatThrownBy(() -> Home.open(first.folder())).hasMessageContaining("another server");
    }
  }

  @Test
  void anotherFormatIsRefused() throws IOException {
    Files.writeString(folder.resolve("format"), "2\n");
    assertThatThrownBy(() -> Home.open(folder)).hasMessageContaining("has format 2");
  }

  private static String permissions(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }
}
