package dev.cordon.review.page.diff;

import java.io.IOException;
import java.io.InputStream;

/**
 * A patch that can be read again and again.
 *
 * @param key the same for the same bytes
 */
public record Patch(String key, Source source) {
  /** Opens the bytes. */
  @FunctionalInterface
  public interface Source {
    InputStream open() throws IOException;
  }
}
