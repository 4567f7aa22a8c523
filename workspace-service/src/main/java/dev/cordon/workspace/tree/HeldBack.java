package dev.cordon.workspace.tree;

import dev.cordon.platform.git.GitPath;
import dev.cordon.platform.secret.Masker;
import dev.cordon.platform.value.Excerpt;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Keeps files that hold one of the run's secrets from leaving the node, and notes where it is. */
public final class HeldBack {
  private static final int MOST_NAMED = 50;

  /** Opens a file's bytes. */
  @FunctionalInterface
  public interface Content {
    InputStream open() throws IOException;
  }

  private final Masker secrets;
  private final Set<String> notes = new LinkedHashSet<>();

  public HeldBack(Masker secrets) {
    this.secrets = secrets;
  }

  /** Whether a file must stay behind, for its name or for its bytes. */
  public boolean holds(GitPath path, Content content) throws IOException {
    if (secrets.isEmpty()) {
      return false;
    }
    if (!mask(path.toString()).equals(path.toString())) {
      return note(path, "its name holds a secret");
    }
    try (InputStream in = content.open()) {
      return secrets
          .find(in)
          .map(found -> note(path, "line " + found.line() + " holds the secret " + found.name()))
          .orElse(false);
    }
  }

  /** For the reviewer. */
  public List<String> notes() {
    return List.copyOf(notes);
  }

  public String mask(String text) {
    return secrets.mask(text);
  }

  private boolean note(GitPath path, String why) {
    notes.add(
        notes.size() < MOST_NAMED
            ? "Held back, as " + why + ": " + Excerpt.of(mask(path.toString()), 300)
            : "More files were held back.");
    return true;
  }
}
