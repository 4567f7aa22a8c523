package dev.cordon.gateway.files;

import dev.cordon.platform.node.FileChange;
import dev.cordon.platform.node.FileEntry;
import dev.cordon.schemas.run.SandboxPath;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Entries and changes, as the SDKs' messages hold them. */
public final class SdkEntries {
  private SdkEntries() {}

  public static Map<String, Object> of(FileEntry entry) {
    Map<String, Object> info = new LinkedHashMap<>();
    info.put("name", SandboxPath.of(entry.path()).name());
    info.put(
        "type",
        switch (entry.type()) {
          case folder -> "FILE_TYPE_DIRECTORY";
          case link -> "FILE_TYPE_SYMLINK";
          case file, other -> "FILE_TYPE_FILE";
        });
    info.put("path", entry.path());
    info.put("size", Long.toString(entry.size()));
    info.put("mode", entry.mode() & 0777);
    info.put("permissions", permissions(entry));
    info.put("owner", entry.owner());
    info.put("group", entry.group());
    info.put("modifiedTime", entry.modified().toString());
    entry.target().ifPresent(target -> info.put("symlinkTarget", target));
    return info;
  }

  public static Map<String, Object> of(FileChange change, boolean withEntry) {
    Map<String, Object> event = new LinkedHashMap<>();
    event.put("name", change.name());
    event.put("type", "EVENT_TYPE_" + change.type().name().toUpperCase(Locale.ROOT));
    change.entry().filter(unused -> withEntry).ifPresent(entry -> event.put("entry", of(entry)));
    return event;
  }

  /** As {@code ls -l} shows them. */
  private static String permissions(FileEntry entry) {
    StringBuilder text =
        new StringBuilder(
            entry.target().isPresent() ? "l" : entry.type() == FileEntry.Type.folder ? "d" : "-");
    for (int bit = 0; bit < 9; bit++) {
      text.append((entry.mode() & (0400 >> bit)) == 0 ? '-' : "rwx".charAt(bit % 3));
    }
    return text.toString();
  }
}
