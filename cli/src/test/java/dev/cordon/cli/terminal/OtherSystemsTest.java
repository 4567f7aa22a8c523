package dev.cordon.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.cordon.cli.Cordon;
import dev.cordon.cli.client.Home;
import dev.cordon.cli.client.Login;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclFileAttributeView;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The client, told that it runs on macOS or Windows. */
class OtherSystemsTest {
  @TempDir Path folder;
  private final String system = System.getProperty("os.name");

  @AfterEach
  void restoreTheSystem() {
    System.setProperty("os.name", system);
  }

  @ParameterizedTest
  @CsvSource({
    "Windows 11, up, 1, WSL2",
    "Mac OS X, up --detach, 1, virtual machine",
    "Mac OS X, run -- true, 1, CORDON_URL",
    "Mac OS X, doctor, 1, virtual machine",
    "Mac OS X, secret set KEY, 1, virtual machine",
    "Mac OS X, agent install claude, 1, virtual machine",
    "Windows 11, backup -o saved, 1, WSL2",
    "Windows 11, restore saved, 1, WSL2",
    "Windows 11, deploy init site, 2, WSL2",
    "Windows 11, exec a -it -- bash, 2, WSL2",
    "Windows 11, run --repo C:\\shop -- true, 2, the repository's URL",
    "Windows 11, run --repo ..\\shop -- true, 2, the repository's URL"
  })
  void whatCannotWorkThereSaysWhatDoes(String name, String line, int exitCode, String advice) {
    System.setProperty("os.name", name);
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(
            InputStream.nullInputStream(),
            true,
            new Screen(new ByteArrayOutputStream(), true, false),
            new Screen(err, true, false));

    int exited =
        Cordon.run(
            List.of(line.split(" ", -1)),
            Map.of("CORDON_HOME", folder.resolve("home").toString()),
            terminal);

    assertThat(err.toString(UTF_8)).contains(advice);
    assertThat(exited).isEqualTo(exitCode);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aLoginIsItsOwnersAloneWhereFilesHaveNoModes() throws IOException {
    try (FileSystem windows =
        Jimfs.newFileSystem(
            Configuration.windows().toBuilder().setAttributeViews("acl", "dos").build())) {
      Home home = new Home(windows.getPath("C:\\Users\\a b\\.cordon"));
      Login login = new Login(Optional.of("https://cordon.example.com"), "token");

      login.store(home);

      assertThat(Login.of(home)).hasValue(login);
      for (Path path : List.of(home.folder(), home.folder().resolve("login.json"))) {
        assertThat(Files.getFileAttributeView(path, AclFileAttributeView.class).getAcl())
            .map(AclEntry::principal)
            .containsExactly(Files.getOwner(path));
      }
    }
  }

  @Test
  void onWindowsOnlyATerminalThatNamesItselfGetsColour() {
    System.setProperty("os.name", "Windows 11");

    assertThat(Terminal.showsColour(Map.of())).isFalse();
    assertThat(Terminal.showsColour(Map.of("WT_SESSION", "1"))).isTrue();
  }
}
