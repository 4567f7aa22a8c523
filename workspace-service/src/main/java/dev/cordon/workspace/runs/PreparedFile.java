package dev.cordon.workspace.runs;

import dev.cordon.platform.disk.Disk;
import dev.cordon.schemas.avro.WorkspaceReady;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;

/**
 * The record of a finished checkout, so that asking again gives the same answer and the same files.
 */
final class PreparedFile {
  private static final String VERSION = "1";

  private PreparedFile() {}

  static void save(Path file, WorkspaceReady ready) throws IOException {
    Properties values = new Properties();
    values.setProperty("version", VERSION);
    values.setProperty("branch", ready.getBranch());
    ready.getBaseCommit().ifPresent(id -> values.setProperty("commit", id));
    ready.getBaseRef().ifPresent(ref -> values.setProperty("ref", ref));
    for (int i = 0; i < ready.getWarnings().size(); i++) {
      values.setProperty("warning." + i, ready.getWarnings().get(i));
    }
    ready.getReferences().forEach(values::setProperty);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    values.store(bytes, null);
    Disk.write(file, bytes.toByteArray());
  }

  static Optional<WorkspaceReady> load(Path file) throws IOException {
    if (!Files.exists(file)) {
      return Optional.empty();
    }
    Properties values = new Properties();
    values.load(new ByteArrayInputStream(Files.readAllBytes(file)));
    if (!VERSION.equals(values.getProperty("version"))) {
      throw new IOException(file + " was written by another version of Cordon");
    }
    List<String> warnings = new ArrayList<>();
    while (values.containsKey("warning." + warnings.size())) {
      warnings.add(values.getProperty("warning." + warnings.size()));
    }
    Map<String, String> references = new TreeMap<>();
    values.stringPropertyNames().stream()
        .filter(name -> name.startsWith("/"))
        .forEach(at -> references.put(at, values.getProperty(at)));
    return Optional.of(
        WorkspaceReady.newBuilder()
            .setBaseCommit(values.getProperty("commit"))
            .setBaseRef(values.getProperty("ref"))
            .setBranch(values.getProperty("branch"))
            .setReferences(references)
            .setWarnings(warnings)
            .build());
  }
}
