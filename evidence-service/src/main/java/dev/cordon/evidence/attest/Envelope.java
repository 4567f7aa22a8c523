package dev.cordon.evidence.attest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.ByteArrayOutputStream;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A DSSE envelope. */
public record Envelope(
    @JsonProperty("payloadType") String payloadType, String payload, List<Signed> signatures) {
  /** The type of an attestation's payload. */
  public static final String IN_TOTO = "application/vnd.in-toto+json";

  /** One signature, in base64, and a hint of the key that made it. */
  public record Signed(Optional<String> keyid, String sig) {
    public Signed {
      Base64.getDecoder().decode(sig);
    }
  }

  public Envelope {
    requireNonNull(payloadType);
    Base64.getDecoder().decode(payload);
    signatures = List.copyOf(signatures);
  }

  public static Envelope sign(String type, byte[] body, SigningKey key) {
    Base64.Encoder base64 = Base64.getEncoder();
    String signature = base64.encodeToString(key.sign(encode(type, body)));
    return new Envelope(
        type, base64.encodeToString(body), List.of(new Signed(Optional.of(key.id()), signature)));
  }

  /** The payload, which means nothing until a signature has been checked. */
  public byte[] body() {
    return Base64.getDecoder().decode(payload);
  }

  /** The one of {@code keys} that has signed this. */
  public Optional<PublicKey> signerAmong(List<PublicKey> keys) {
    byte[] message = encode(payloadType, body());
    return keys.stream()
        .sorted(Comparator.comparing(key -> !names(key)))
        .filter(
            key ->
                signatures.stream()
                    .anyMatch(
                        each -> key.verifies(message, Base64.getDecoder().decode(each.sig()))))
        .findFirst();
  }

  /** Whether it claims to be signed by a key. */
  public boolean names(PublicKey key) {
    return signatures.stream().anyMatch(each -> each.keyid().equals(Optional.of(key.id())));
  }

  /** DSSE's pre-authentication encoding, which keeps one type from passing for another. */
  private static byte[] encode(String type, byte[] body) {
    ByteArrayOutputStream message = new ByteArrayOutputStream();
    message.writeBytes(
        ("DSSEv1 " + type.getBytes(UTF_8).length + " " + type + " " + body.length + " ")
            .getBytes(UTF_8));
    message.writeBytes(body);
    return message.toByteArray();
  }
}
