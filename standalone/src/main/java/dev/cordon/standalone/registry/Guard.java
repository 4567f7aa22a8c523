package dev.cordon.standalone.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.limit.Rate;
import dev.cordon.schemas.Topics;
import dev.cordon.standalone.registry.Refusal.Code;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * Who may do what in the registry. Every login may read it. A producer or a reviewer may add
 * versions to the subjects of the topics that it writes. All else is the server's.
 */
final class Guard {
  static final int REQUESTS_A_MINUTE = 6000;
  static final int MAX_VERSIONS = 100;
  static final int MAX_SCHEMA_CHARS = 64 * 1024;

  private final Rate rate = new Rate(REQUESTS_A_MINUTE);
  private final Accounts accounts;
  private final Subjects subjects;

  Guard(Accounts accounts, Subjects subjects) {
    this.accounts = accounts;
    this.subjects = subjects;
  }

  /** The login that an {@code Authorization} header proves. */
  String login(@Nullable String authorization) {
    if (authorization != null && authorization.regionMatches(true, 0, "Basic ", 0, 6)) {
      String[] pair = decode(authorization.substring(6).strip()).split(":", 2);
      if (pair.length == 2 && accounts.passwords().test(pair[0], pair[1])) {
        if (!pair[0].equals(accounts.admin())) {
          pace(pair[0]);
        }
        return pair[0];
      }
    }
    pace("");
    throw new Refusal(
        Code.UNAUTHORIZED, "the registry needs a login; 'cordon kafka-config ROLE' prints one");
  }

  void check(String login, Request request) {
    if (login.equals(accounts.admin()) || onlyReads(request)) {
      return;
    }
    if (!request.matches("POST /subjects/_/versions") || !writes(login, request.segment(1))) {
      throw new Refusal(
          Code.FORBIDDEN,
          login + " may only read, and add schemas for the inbound topics that it writes");
    }
    String schema = request.schema().toString();
    if (schema.length() > MAX_SCHEMA_CHARS) {
      throw new Refusal(Code.TOO_LARGE, "a schema has at most " + MAX_SCHEMA_CHARS + " characters");
    }
    String subject = request.segment(1);
    if (subjects.versionsOrNone(subject).size() >= MAX_VERSIONS
        && subjects.find(subject, schema).isEmpty()) {
      throw new Refusal(
          Code.NOT_PERMITTED,
          subject + " has " + MAX_VERSIONS + " versions; write with one of them, or write JSON");
    }
  }

  private void pace(String login) {
    if (rate.take(login).isPresent()) {
      throw new Refusal(Code.TOO_FAST, "a login has " + REQUESTS_A_MINUTE + " requests a minute");
    }
  }

  private boolean writes(String login, String subject) {
    return accounts.principals().get().find(login).stream()
        .flatMap(principal -> principal.topics().stream())
        .anyMatch(topic -> Topics.subject(topic).equals(subject));
  }

  private static boolean onlyReads(Request request) {
    return request.method().equals("GET")
        || request.matches("POST /subjects/_")
        || request.matches("POST /compatibility/subjects/_/versions")
        || request.matches("POST /compatibility/subjects/_/versions/_");
  }

  private static String decode(String base64) {
    try {
      return new String(Base64.getDecoder().decode(base64), UTF_8);
    } catch (IllegalArgumentException notBase64) {
      return "";
    }
  }
}
