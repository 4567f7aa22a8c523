package dev.cordon.evidence.attest;

import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.InputError;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Public keys as PEM, each after lines that give its dates. OpenSSL passes over those lines, and
 * reads the first key.
 */
public final class KeyFile {
  private static final Pattern PART =
      Pattern.compile(
          "(?i)(Created|Retired)[ \\t]*:[ \\t]*(\\S*)|-----BEGIN ([A-Z ]{1,40})-----([^-]*+)(-----END )?");

  private KeyFile() {}

  /**
   * Reads at least one key. Line ends may be of any kind, as a CI system's variables leave them.
   *
   * @throws InputError if the file holds anything but Ed25519 public keys
   */
  public static List<PublicKey> read(String name, byte[] bytes) {
    String text = Document.decode(name, bytes).replace("\\n", " ");
    List<PublicKey> keys = new ArrayList<>();
    Map<String, Instant> dates = new HashMap<>();
    Matcher part = PART.matcher(text);
    while (part.find()) {
      try {
        if (part.group(1) != null) {
          dates.put(part.group(1).toLowerCase(Locale.ROOT), Instant.parse(part.group(2)));
        } else if (!part.group(3).equals("PUBLIC KEY")) {
          throw error(
              name, text, part.start(), "this is a " + part.group(3) + ", not a PUBLIC KEY");
        } else if (part.group(5) == null) {
          throw error(name, text, part.start(), "this key is cut short");
        } else {
          keys.add(
              new PublicKey(
                  part.group(4).replaceAll("[\\s\\h]", ""),
                  Optional.ofNullable(dates.remove("created")),
                  Optional.ofNullable(dates.remove("retired"))));
        }
      } catch (DateTimeParseException e) {
        throw error(name, text, part.start(), "a date reads like 2030-01-31T09:00:00Z");
      } catch (IllegalArgumentException e) {
        throw error(name, text, part.start(), "this is not an Ed25519 public key");
      }
    }
    if (keys.isEmpty()) {
      throw new InputError(
          name, 1, "there is no public key in PEM; 'cordon evidence keys' prints them");
    }
    if (!dates.isEmpty()) {
      throw error(
          name, text, text.stripTrailing().length(), "a key's dates go on the lines before it");
    }
    return keys;
  }

  private static InputError error(String name, String text, int at, String problem) {
    return new InputError(
        name, (int) text.chars().limit(at).filter(c -> c == '\n').count() + 1, problem);
  }
}
