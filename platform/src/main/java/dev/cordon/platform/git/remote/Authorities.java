package dev.cordon.platform.git.remote;

import dev.cordon.platform.value.RunFailure;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;

/** The certificates in a {@code ca_file}, trusted in place of Java's own. */
public final class Authorities {
  private Authorities() {}

  public static SSLContext context(Path file) {
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trusting(file), null);
      return context;
    } catch (GeneralSecurityException | IOException e) {
      throw unusable(file, e);
    }
  }

  static RunFailure unusable(Path file, Exception cause) {
    return new RunFailure("invalid_config", file + " holds no PEM certificate.", cause);
  }

  static TrustManager[] trusting(Path file) throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null, null);
    InputStream pem = new ByteArrayInputStream(Access.read(file));
    for (Certificate each : CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
      store.setCertificateEntry("ca-" + store.size(), each);
    }
    TrustManagerFactory factory =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    factory.init(store);
    return factory.getTrustManagers();
  }
}
