package dev.cordon.workspace.keep;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.platform.snapshot.DamagedSnapshot;
import dev.cordon.platform.snapshot.Item;
import dev.cordon.platform.snapshot.SnapshotReader;
import dev.cordon.platform.snapshot.SnapshotStore;
import dev.cordon.platform.snapshot.SnapshotWriter;
import dev.cordon.platform.snapshot.Stored;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunLayoutTest {
  @TempDir Path home;

  @ParameterizedTest
  @CsvSource({
    "LINK, workspace",
    "LINK, executor/sandbox/home",
    "LINK, store.git/objects",
    "FILE, store.git/objects/info/alternates",
    "FILE, executor/commands-v1/begun-c1"
  })
  void whatNoRunsFolderHoldsIsRefused(Item.Kind kind, String path) {
    assertThatThrownBy(() -> check(kind, path)).isInstanceOf(DamagedSnapshot.class);
  }

  @ParameterizedTest
  @CsvSource({
    "LINK, workspace/project/link",
    "LINK, executor/sandbox/home/link",
    "FILE, workspace/project/.git/objects/info/alternates",
    "FILE, store.git/HEAD"
  })
  void whatASandboxOrANodeWritesPasses(Item.Kind kind, String path) {
    assertThatCode(() -> check(kind, path)).doesNotThrowAnyException();
  }

  /** Checks a snapshot that holds one path. */
  private void check(Item.Kind kind, String path) throws IOException {
    SnapshotStore store = new SnapshotStore(home);
    Path owner = home.resolve("owner");
    String[] names = path.split("/", -1);
    try (SnapshotWriter writer = store.writer(owner);
        SnapshotReader reader = store.reader(owner)) {
      Stored content = writer.folder(List.of());
      for (int i = names.length - 1; i >= 0; i--) {
        Item.Kind own = i == names.length - 1 ? kind : Item.Kind.FOLDER;
        content =
            writer.folder(List.of(new Item(names[i], own, 0700, 0, Item.Stamp.NONE, content)));
      }
      writer.commit();
      RunLayout.check(reader, content);
    }
  }
}
