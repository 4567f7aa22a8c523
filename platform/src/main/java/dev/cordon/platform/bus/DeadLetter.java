package dev.cordon.platform.bus;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.value.Excerpt;
import dev.cordon.schemas.Topics;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A record on the dead letters' topic. Only services write there, and the headers {@code reason},
 * {@code origin} and {@code identity} are always theirs: one that came under such a name gets
 * {@code sent.} before it.
 */
public record DeadLetter(Received received) {
  private static final int MAX_REASON_CHARS = 2000;
  private static final String SENT = "sent.";
  private static final Pattern LIKE_OURS =
      Pattern.compile(
          "(?i)(?:sent\\.)*+\\W*+(?:%s|%s|%s)\\W*+"
              .formatted(Topics.REASON_HEADER, Topics.ORIGIN_HEADER, Topics.IDENTITY_HEADER));
  private static final Pattern ORIGIN = Pattern.compile("([\\w.-]+)-\\d+@\\d+");

  /** The dead letter for a record, which had this identity if its topic gave it one. */
  static Letter of(Received dead, String reason, Optional<String> identity) {
    Letter letter = dead.letter();
    Map<String, byte[]> headers = new LinkedHashMap<>();
    letter
        .headers()
        .forEach((name, value) -> headers.put(isLikeOurs(name) ? SENT + name : name, value));
    headers.put(Topics.REASON_HEADER, Excerpt.of(reason, MAX_REASON_CHARS).getBytes(UTF_8));
    headers.put(Topics.ORIGIN_HEADER, dead.origin().getBytes(UTF_8));
    identity.ifPresent(it -> headers.put(Topics.IDENTITY_HEADER, it.getBytes(UTF_8)));
    return new Letter(Topics.DEAD_LETTERS, letter.key(), letter.value(), headers);
  }

  public String reason() {
    return received.letter().header(Topics.REASON_HEADER).orElse("");
  }

  public String origin() {
    return received.letter().header(Topics.ORIGIN_HEADER).orElse("");
  }

  public Optional<String> identity() {
    return received.letter().header(Topics.IDENTITY_HEADER);
  }

  /** The record as it came, for the topic that it came by. */
  public Letter original() {
    Map<String, byte[]> headers = new LinkedHashMap<>();
    received
        .letter()
        .headers()
        .forEach(
            (name, value) -> {
              if (!isLikeOurs(name)) {
                headers.put(name, value);
              } else if (name.startsWith(SENT)) {
                headers.put(name.substring(SENT.length()), value);
              }
            });
    Matcher origin = ORIGIN.matcher(origin());
    return new Letter(
        origin.matches() ? origin.group(1) : "",
        received.letter().key(),
        received.letter().value(),
        headers);
  }

  private static boolean isLikeOurs(String header) {
    return LIKE_OURS.matcher(header).matches();
  }
}
