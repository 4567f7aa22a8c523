package dev.cordon.executor.wire;

import dev.cordon.platform.network.Target;
import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.HashMap;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509ExtensionUtils;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/**
 * One sandbox's certificate authority. Its key is only ever in memory, and goes with the sandbox.
 */
public final class Authority {
  private static final int MOST_HOSTS = 256;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final X500Name name =
      new X500Name("CN=Cordon sandbox " + Long.toHexString(RANDOM.nextLong()));
  private final Instant from;
  private final Instant until;
  private final KeyPair own;
  private final KeyPair servers;
  private final X509Certificate certificate;
  private final Map<String, SSLContext> byHost = new HashMap<>();

  public Authority(Instant now, Duration life) throws IOException {
    from = now.minus(Duration.ofHours(1));
    until = now.plus(life);
    try {
      KeyPairGenerator keys = KeyPairGenerator.getInstance("EC");
      keys.initialize(new ECGenParameterSpec("secp256r1"));
      own = keys.generateKeyPair();
      servers = keys.generateKeyPair();
      certificate =
          sign(
              draft(name, own.getPublic())
                  .addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
                  .addExtension(
                      Extension.keyUsage,
                      true,
                      new KeyUsage(KeyUsage.keyCertSign | KeyUsage.cRLSign)));
    } catch (GeneralSecurityException | OperatorCreationException e) {
      throw new IOException("cannot make a certificate authority", e);
    }
  }

  public X509Certificate certificate() {
    return certificate;
  }

  /** Answers a client's handshake as {@code host}. */
  public StreamSocket open(StreamSocket client, String host) throws IOException {
    SSLSocket tls =
        (SSLSocket) contextFor(host).getSocketFactory().createSocket(client, null, true);
    tls.setHandshakeApplicationProtocolSelector(
        (unused, offered) -> offered.contains("http/1.1") ? "http/1.1" : "");
    tls.startHandshake();
    return StreamSocket.over(tls);
  }

  /** A server's side of TLS, with a certificate for {@code host} that passes strict checks. */
  public synchronized SSLContext contextFor(String host) throws IOException {
    SSLContext context = byHost.get(host);
    if (context == null) {
      try {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry(
            "server", servers.getPrivate(), new char[0], new Certificate[] {issue(host)});
        KeyManagerFactory keys = KeyManagerFactory.getInstance("SunX509");
        keys.init(store, new char[0]);
        context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), new javax.net.ssl.TrustManager[0], RANDOM);
      } catch (GeneralSecurityException | OperatorCreationException e) {
        throw new IOException("cannot make a certificate for " + host, e);
      }
      if (byHost.size() == MOST_HOSTS) {
        byHost.clear();
      }
      byHost.put(host, context);
    }
    return context;
  }

  private X509Certificate issue(String host)
      throws IOException, GeneralSecurityException, OperatorCreationException {
    GeneralName subject =
        new GeneralName(Target.isAddress(host) ? GeneralName.iPAddress : GeneralName.dNSName, host);
    return sign(
        draft(new X500Name("O=Cordon sandbox"), servers.getPublic())
            .addExtension(Extension.basicConstraints, true, new BasicConstraints(false))
            .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature))
            .addExtension(
                Extension.extendedKeyUsage,
                false,
                new ExtendedKeyUsage(KeyPurposeId.id_kp_serverAuth))
            .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(subject)));
  }

  private X509v3CertificateBuilder draft(X500Name subject, PublicKey key)
      throws IOException, GeneralSecurityException {
    JcaX509ExtensionUtils identifiers = new JcaX509ExtensionUtils();
    return new JcaX509v3CertificateBuilder(
            name,
            new BigInteger(127, RANDOM).add(BigInteger.ONE),
            Date.from(from),
            Date.from(until),
            subject,
            key)
        .addExtension(
            Extension.subjectKeyIdentifier, false, identifiers.createSubjectKeyIdentifier(key))
        .addExtension(
            Extension.authorityKeyIdentifier,
            false,
            identifiers.createAuthorityKeyIdentifier(own.getPublic()));
  }

  private X509Certificate sign(X509v3CertificateBuilder draft)
      throws CertificateException, OperatorCreationException {
    return new JcaX509CertificateConverter()
        .getCertificate(
            draft.build(new JcaContentSignerBuilder("SHA256withECDSA").build(own.getPrivate())));
  }
}
