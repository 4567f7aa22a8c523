package dev.cordon.evidence.attest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.ByteArrayOutputStream;
import java.util.Base64;
import java.util.List;

/** A DSSE envelope around an in-toto statement. */
public record Envelope(
    @JsonProperty("payloadType") String payloadType, String payload, List<Signed> signatures) {

  private static final String IN_TOTO = "application/vnd.in-toto+json";

  /** One signature, in base64, and the key that made it. */
  public record Signed(String keyid, String sig) {}

  /** The signature is over DSSE's pre-authentication encoding of the type and the statement. */
  public static Envelope sign(byte[] statement, SigningKey key) {
    ByteArrayOutputStream message = new ByteArrayOutputStream();
    message.writeBytes(
        ("DSSEv1 " + IN_TOTO.length() + " " + IN_TOTO + " " + statement.length + " ")
            .getBytes(UTF_8));
    message.writeBytes(statement);
    Base64.Encoder base64 = Base64.getEncoder();
    return new Envelope(
        IN_TOTO,
        base64.encodeToString(statement),
        List.of(new Signed(key.id(), base64.encodeToString(key.sign(message.toByteArray())))));
  }
}
