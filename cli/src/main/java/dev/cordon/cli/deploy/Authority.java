package dev.cordon.cli.deploy;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509ExtensionUtils;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.IPAddress;

/**
 * A site's certificate authority. Each key and its certificate are one PEM file, which Kafka,
 * PostgreSQL, nginx and Spring all take.
 */
public final class Authority {
  /** The longest that Apple's systems accept of a private authority is 825 days. */
  static final Duration LIFE = Duration.ofDays(730);

  private static final Duration OWN_LIFE = Duration.ofDays(7300);
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final String KEY = "PRIVATE KEY";
  private static final String CERTIFICATE = "CERTIFICATE";

  private final PrivateKey key;
  private final X509Certificate certificate;

  /** Reads what {@link #create} gave. */
  Authority(String pem) throws IOException {
    try {
      key = KeyFactory.getInstance("EC").generatePrivate(new PKCS8EncodedKeySpec(part(pem, KEY)));
      certificate = certificateIn(pem);
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw new IOException("the authority's key or certificate cannot be read", e);
    }
  }

  static String create(Instant now) throws IOException {
    try {
      KeyPair own = newKeys();
      X500Name name = new X500Name("CN=Cordon site " + Long.toHexString(RANDOM.nextLong()));
      X509v3CertificateBuilder draft =
          draft(name, name, own.getPublic(), now, OWN_LIFE)
              .addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
              .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign));
      return pem(KEY, own.getPrivate().getEncoded()) + sign(draft, own.getPrivate());
    } catch (GeneralSecurityException | OperatorCreationException e) {
      throw new IOException("cannot make a certificate authority", e);
    }
  }

  /** What clients are to trust. */
  String certificate() throws IOException {
    try {
      return pem(CERTIFICATE, certificate.getEncoded());
    } catch (GeneralSecurityException e) {
      throw new IOException(e);
    }
  }

  /** A new key, and a server's certificate for these names and addresses. */
  public String issue(List<String> hosts, Instant now) throws IOException {
    GeneralName[] names =
        hosts.stream()
            .map(
                host ->
                    new GeneralName(
                        IPAddress.isValid(host) ? GeneralName.iPAddress : GeneralName.dNSName,
                        host))
            .toArray(GeneralName[]::new);
    try {
      KeyPair server = newKeys();
      X500Name issuer = X500Name.getInstance(certificate.getSubjectX500Principal().getEncoded());
      X509v3CertificateBuilder draft =
          draft(issuer, new X500Name("O=Cordon"), server.getPublic(), now, LIFE)
              .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(names))
              .addExtension(Extension.basicConstraints, true, new BasicConstraints(false))
              .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature))
              .addExtension(
                  Extension.extendedKeyUsage,
                  false,
                  new ExtendedKeyUsage(KeyPurposeId.id_kp_serverAuth))
              .addExtension(
                  Extension.authorityKeyIdentifier,
                  false,
                  new JcaX509ExtensionUtils()
                      .createAuthorityKeyIdentifier(certificate.getPublicKey()));
      return pem(KEY, server.getPrivate().getEncoded()) + sign(draft, key);
    } catch (GeneralSecurityException | OperatorCreationException e) {
      throw new IOException("cannot make a certificate for " + hosts, e);
    }
  }

  /** The names of a server's certificate, unless it is not one that this authority issued. */
  Optional<List<String>> hostsIn(String pem) {
    try {
      X509Certificate server = certificateIn(pem);
      server.verify(certificate.getPublicKey());
      return Optional.ofNullable(server.getSubjectAlternativeNames())
          .map(names -> names.stream().map(name -> name.get(1).toString()).toList());
    } catch (GeneralSecurityException | IllegalArgumentException anothers) {
      return Optional.empty();
    }
  }

  /** The first in a file. */
  static X509Certificate certificateIn(String pem) throws GeneralSecurityException {
    return (X509Certificate)
        CertificateFactory.getInstance("X.509")
            .generateCertificate(new ByteArrayInputStream(part(pem, CERTIFICATE)));
  }

  private static KeyPair newKeys() throws GeneralSecurityException {
    KeyPairGenerator keys = KeyPairGenerator.getInstance("EC");
    keys.initialize(new ECGenParameterSpec("secp256r1"));
    return keys.generateKeyPair();
  }

  private static X509v3CertificateBuilder draft(
      X500Name issuer, X500Name subject, PublicKey key, Instant now, Duration life)
      throws IOException, GeneralSecurityException {
    return new JcaX509v3CertificateBuilder(
            issuer,
            new BigInteger(127, RANDOM).add(BigInteger.ONE),
            Date.from(now.minus(Duration.ofHours(1))),
            Date.from(now.plus(life)),
            subject,
            key)
        .addExtension(
            Extension.subjectKeyIdentifier,
            false,
            new JcaX509ExtensionUtils().createSubjectKeyIdentifier(key));
  }

  private static String sign(X509v3CertificateBuilder draft, PrivateKey signer)
      throws IOException, OperatorCreationException {
    return pem(
        CERTIFICATE,
        draft.build(new JcaContentSignerBuilder("SHA256withECDSA").build(signer)).getEncoded());
  }

  private static String pem(String label, byte[] bytes) {
    String lines = Base64.getMimeEncoder(64, "\n".getBytes(US_ASCII)).encodeToString(bytes);
    return "-----BEGIN %s-----\n%s\n-----END %s-----\n".formatted(label, lines, label);
  }

  private static byte[] part(String pem, String label) throws GeneralSecurityException {
    Matcher part = Pattern.compile("-----BEGIN " + label + "-----([^-]*+)").matcher(pem);
    if (!part.find()) {
      throw new GeneralSecurityException("there is no " + label);
    }
    return Base64.getMimeDecoder().decode(part.group(1));
  }
}
