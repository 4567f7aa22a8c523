package dev.cordon.executor.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cordon.platform.network.Target;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** The authorities that a node trusts: Java's own, and those in the files that it is told of. */
public final class Trust {
  private static final Pattern PEM =
      Pattern.compile("-----BEGIN CERTIFICATE-----([^-]+)-----END CERTIFICATE-----");

  private final Set<X509Certificate> all = new LinkedHashSet<>();
  private final SSLContext client;

  public Trust(Collection<X509Certificate> added) throws IOException {
    try {
      TrustManagerFactory usual = TrustManagerFactory.getInstance("PKIX");
      usual.init((KeyStore) null);
      all.addAll(List.of(((X509TrustManager) usual.getTrustManagers()[0]).getAcceptedIssuers()));
      all.addAll(added);
      TrustManagerFactory whole = TrustManagerFactory.getInstance("PKIX");
      whole.init(store(all));
      client = SSLContext.getInstance("TLS");
      client.init(null, whole.getTrustManagers(), null);
    } catch (GeneralSecurityException e) {
      throw new IOException("cannot load the node's certificate authorities", e);
    }
  }

  /** The certificates in a PEM file. Whatever else it holds, a key above all, is left behind. */
  public static List<X509Certificate> read(Path file) throws IOException {
    List<X509Certificate> found = new ArrayList<>();
    try {
      CertificateFactory factory = CertificateFactory.getInstance("X.509");
      for (Matcher block = PEM.matcher(Files.readString(file, ISO_8859_1)); block.find(); ) {
        found.add(
            (X509Certificate)
                factory.generateCertificate(
                    new ByteArrayInputStream(Base64.getMimeDecoder().decode(block.group(1)))));
      }
    } catch (CertificateException | IllegalArgumentException e) {
      throw new IOException(file + " holds a certificate that cannot be read", e);
    }
    return found;
  }

  public static String pem(Collection<X509Certificate> certificates) throws IOException {
    StringBuilder text = new StringBuilder();
    try {
      for (X509Certificate certificate : certificates) {
        text.append("-----BEGIN CERTIFICATE-----\n")
            .append(
                Base64.getMimeEncoder(64, new byte[] {'\n'})
                    .encodeToString(certificate.getEncoded()))
            .append("\n-----END CERTIFICATE-----\n");
      }
    } catch (CertificateException e) {
      throw new IOException("cannot encode a certificate", e);
    }
    return text.toString();
  }

  /** A trust store that any Java reads with no password. */
  public static byte[] javaStore(Collection<X509Certificate> certificates) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      store(certificates).store(bytes, "changeit".toCharArray());
    } catch (GeneralSecurityException e) {
      throw new IOException("cannot write a trust store", e);
    }
    return bytes.toByteArray();
  }

  public List<X509Certificate> all() {
    return List.copyOf(all);
  }

  /** Starts TLS as a client. It fails unless the server proves that it is {@code target}. */
  public StreamSocket secure(Socket socket, Target target) throws IOException {
    SSLSocket tls =
        (SSLSocket)
            client.getSocketFactory().createSocket(socket, target.host(), target.port(), true);
    SSLParameters parameters = tls.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    tls.setSSLParameters(parameters);
    tls.startHandshake();
    return StreamSocket.over(tls);
  }

  private static KeyStore store(Collection<X509Certificate> certificates)
      throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    for (X509Certificate certificate : certificates) {
      store.setCertificateEntry("authority-" + store.size(), certificate);
    }
    return store;
  }
}
