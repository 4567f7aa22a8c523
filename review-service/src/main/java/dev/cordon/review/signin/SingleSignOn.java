package dev.cordon.review.signin;

import dev.cordon.platform.config.ConfigFile;
import dev.cordon.platform.document.InputError;
import java.io.IOException;
import java.util.Optional;

/** This server's provider, if it has one, and the configuration that says whom to let in. */
public record SingleSignOn(Optional<Provider> provider, ConfigFile config) {
  /** As the file is now. A fault in it is the server's, and not the visitor's. */
  public Grants grants() throws IOException {
    try {
      return Grants.read(config.section(Grants.SECTION));
    } catch (InputError e) {
      throw new IOException(e.getMessage(), e);
    }
  }
}
