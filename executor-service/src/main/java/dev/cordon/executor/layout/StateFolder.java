package dev.cordon.executor.layout;

import dev.cordon.platform.value.Digest;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;

/** A run's private folder. Its home lasts; all under {@link #live} belongs to one sandbox. */
public record StateFolder(Path root) {
  private static final String VERSION = "1";
  private static final String LIVE = "live";
  private static final String SERVICES = "services";

  public StateFolder {
    root = root.toAbsolutePath().normalize();
  }

  /** A name for what the sandbox has outside this folder, such as a container or a cgroup. */
  public String uniqueName() {
    return "cordon-" + Digest.of(root.toString()).hex().substring(0, 20);
  }

  public Path home() {
    return root.resolve("home");
  }

  public Path live() {
    return root.resolve(LIVE);
  }

  public Path tmp() {
    return live().resolve("tmp");
  }

  public Path sharedMemory() {
    return live().resolve("shm");
  }

  public Path socket() {
    return live().resolve("channel");
  }

  public Path etc() {
    return live().resolve("etc");
  }

  /** The state folder of one of this sandbox's services. */
  public StateFolder service(int number) {
    return new StateFolder(live().resolve(SERVICES).resolve(Integer.toString(number)));
  }

  /** Whether this is such a folder. */
  public boolean isService() {
    Path above = root.getParent();
    return above != null && above.endsWith(Path.of(LIVE, SERVICES));
  }

  public List<StateFolder> services() throws IOException {
    if (!Files.isDirectory(live().resolve(SERVICES))) {
      return List.of();
    }
    try (Stream<Path> folders = Files.list(live().resolve(SERVICES))) {
      return folders.map(StateFolder::new).toList();
    }
  }

  /** Mounted over what must not be seen. */
  public Path emptyFile() {
    return live().resolve("empty-file");
  }

  public Path emptyFolder() {
    return live().resolve("empty-folder");
  }

  /** Notes something that a later process would need in order to clean up. */
  public void note(String key, String value) throws IOException {
    Properties notes = notes();
    notes.setProperty("version", VERSION);
    notes.setProperty(key, value);
    Path draft = live().resolve("notes.draft");
    try (OutputStream out = Files.newOutputStream(draft)) {
      notes.store(out, null);
    }
    // Not flushed: the processes and cgroups that it names do not outlast a power cut.
    Files.move(draft, live().resolve("notes"), StandardCopyOption.ATOMIC_MOVE);
  }

  public Optional<String> noted(String key) throws IOException {
    return Optional.ofNullable(notes().getProperty(key));
  }

  private Properties notes() throws IOException {
    Properties notes = new Properties();
    Path file = live().resolve("notes");
    try (InputStream in = Files.newInputStream(file)) {
      notes.load(in);
    } catch (NoSuchFileException e) {
      return notes;
    }
    if (!notes.getProperty("version", VERSION).equals(VERSION)) {
      throw new IOException(file + " was written by a newer Cordon");
    }
    return notes;
  }
}
