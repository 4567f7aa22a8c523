package dev.cordon.evidence.archive;

import java.io.IOException;
import java.io.InputStream;
import java.util.Set;

/** The files of a bundle, wherever they are held. */
public interface BundleFiles {
  /** Every file's path within the bundle. */
  Set<String> names();

  /**
   * Opens a file.
   *
   * @throws BadBundle if there is none of that name
   */
  InputStream open(String name) throws IOException;
}
