package dev.cordon.platform.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

class SettingsFilesTest {
  @TempDir Path folder;

  @Test
  void anArgumentComesBeforeALaterFileAndThatBeforeAnEarlierOne() throws IOException {
    StandardEnvironment read =
        read("port=1\nnode=first\nkafka=a:1", "\uFEFF# two\r\nport = 2\r\n\r\nnode=second\r\n");
    assertThat(read.getProperty("cordon.port")).isEqualTo("9");
    assertThat(read.getProperty("cordon.node")).isEqualTo("second");
    assertThat(read.getProperty("cordon.kafka")).isEqualTo("a:1");
  }

  @Test
  void aValueIsTakenAsItStands() throws IOException {
    String password = "a\\n=$x #{y}";
    StandardEnvironment read = read("database-password=" + password + "\nserver.ssl.enabled=true");
    assertThat(read.getProperty("cordon.database-password")).isEqualTo(password);
    assertThat(Binder.get(read).bind("cordon.database-password", String.class).get())
        .isEqualTo(password);
    assertThat(read.getProperty("server.ssl.enabled")).isEqualTo("true");
  }

  @Test
  void aMistakeIsNamedByItsLineAndNoValueIsShown() {
    assertThatThrownBy(() -> read("port=1\nadmin-token: hunter2=="))
        .hasMessageEndingWith(":2: write each setting as NAME=VALUE");
    assertThatThrownBy(() -> read("node=${x}")).hasMessageEndingWith(":1: a value cannot hold ${");
    assertThatThrownBy(() -> read("node=a\nnode=b")).hasMessageEndingWith(":2: node is set twice");
  }

  @Test
  void aMisspeltNameIsRefusedInAFileAndInAnArgument() {
    String advice = "there is no setting 'databse'; did you mean 'database'?";
    assertThatThrownBy(() -> read("databse=jdbc:x")).hasMessageEndingWith(":1: " + advice);
    assertThatThrownBy(() -> SettingsFiles.checkNames("--cordon.port=1", "--cordon.databse=x"))
        .hasMessage(advice);
    SettingsFiles.checkNames("--cordon.settings=a", "--cordon.nodes.a=b", "--server.ssl.x=y");
  }

  @Test
  void theManualListsExactlyTheSettingsThatThereAre() throws IOException {
    String table =
        Files.readString(Path.of("../docs/deployment.md")).split("## Settings|## Backup", -1)[1];
    List<String> listed =
        table
            .lines()
            .filter(line -> line.startsWith("| `"))
            .flatMap(line -> Stream.of(line.split("\\|", -1)[1].split(",", -1)))
            .map(name -> name.strip().replaceAll("`|NAME|\\*", ""))
            .filter(name -> !name.startsWith("server."))
            .toList();
    assertThat(listed)
        .containsExactlyInAnyOrderElementsOf(
            Stream.concat(SettingNames.PLAIN.stream(), SettingNames.PREFIXES.stream()).toList());
  }

  private StandardEnvironment read(String... texts) throws IOException {
    List<String> files = new ArrayList<>();
    for (String text : texts) {
      files.add(Files.writeString(folder.resolve("file" + files.size()), text).toString());
    }
    StandardEnvironment environment = new StandardEnvironment();
    Map<String, Object> arguments =
        Map.of("cordon.settings", String.join(",", files), "cordon.port", "9");
    environment.getPropertySources().addFirst(new MapPropertySource("arguments", arguments));
    SettingsFiles.addTo(environment);
    return environment;
  }
}
