package dev.cordon.gateway.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.DeadLetter;
import dev.cordon.platform.bus.Letter;
import dev.cordon.platform.config.ConfigFile;
import dev.cordon.platform.door.Principals;
import dev.cordon.platform.door.Resending;
import dev.cordon.platform.http.Page;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.kafka.ClientProperties;
import dev.cordon.platform.kafka.DeadLetters;
import dev.cordon.platform.service.Settings;
import dev.cordon.platform.value.Excerpt;
import java.io.IOException;
import java.time.Instant;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Lists and shows the records that could not be read, and sends them again. */
@RestController
public class DeadLetterRoutes {
  private static final Logger LOG = LoggerFactory.getLogger(DeadLetterRoutes.class);
  private static final int KEY_CHARS = 200;

  /** {@code id} is the offset on the dead letters' topic. */
  record Summary(
      String id,
      Instant at,
      String topic,
      String origin,
      Optional<String> identity,
      Optional<String> key,
      int bytes,
      String reason) {}

  record Whole(
      Summary letter,
      Map<String, String> headers,
      Optional<String> keyBase64,
      Optional<String> valueBase64,
      Optional<String> cannotResend) {}

  private final DeadLetters deadLetters;
  private final Bus bus;
  private final ConfigFile config;

  DeadLetterRoutes(ClientProperties kafka, Bus bus, Settings settings) {
    this.deadLetters = new DeadLetters(kafka);
    this.bus = bus;
    this.config = new ConfigFile(settings.home());
  }

  @GetMapping("/v1/dead-letters")
  Page<Summary> list(
      @RequestParam Optional<String> after,
      @RequestParam(defaultValue = Page.DEFAULT_LIMIT) int limit)
      throws IOException {
    long before =
        after
            .map(
                id -> offset(id).orElseThrow(() -> Problem.badInput("after is a dead letter's id")))
            .orElse(Long.MAX_VALUE);
    List<Summary> found =
        deadLetters.before(before, Page.checked(limit) + 1, DeadLetterRoutes::summary);
    return Page.of(found, Summary::id, Optional.empty(), limit);
  }

  @GetMapping("/v1/dead-letters/{id}")
  Whole show(@PathVariable String id) throws IOException {
    DeadLetter dead = find(id);
    Letter original = dead.original();
    Map<String, String> headers = new LinkedHashMap<>();
    original.headers().forEach((name, value) -> headers.put(name, new String(value, UTF_8)));
    return new Whole(
        summary(dead),
        headers,
        base64(original.key()),
        base64(original.value()),
        Resending.objection(dead, Principals.read(config)));
  }

  @PostMapping("/v1/dead-letters/{id}/resend")
  Summary resend(@PathVariable String id, Caller caller) throws IOException {
    DeadLetter dead = find(id);
    Optional<String> objection = Resending.objection(dead, Principals.read(config));
    if (objection.isPresent()) {
      throw Problem.conflict("dead letter " + id + " cannot be sent again: " + objection.get());
    }
    bus.send(Resending.letter(dead));
    LOG.info("{} sent dead letter {} to {} again", caller.name(), id, dead.original().topic());
    return summary(dead);
  }

  private DeadLetter find(String id) throws IOException {
    Optional<Long> offset = offset(id);
    Optional<DeadLetter> found =
        offset.isPresent() ? deadLetters.at(offset.get()) : Optional.empty();
    return found.orElseThrow(
        () -> Problem.notFound("there is no dead letter '" + Excerpt.of(id, 80) + "'"));
  }

  private static Optional<Long> offset(String id) {
    return Optional.of(id).filter(it -> it.matches("[0-9]{1,18}")).map(Long::parseLong);
  }

  private static Summary summary(DeadLetter dead) {
    Letter original = dead.original();
    return new Summary(
        String.valueOf(dead.received().offset()),
        dead.received().at(),
        original.topic(),
        dead.origin(),
        dead.identity(),
        Optional.ofNullable(original.key())
            .map(key -> Excerpt.of(new String(key, UTF_8), KEY_CHARS)),
        original.value() == null ? 0 : original.value().length,
        dead.reason());
  }

  private static Optional<String> base64(byte @Nullable [] bytes) {
    return Optional.ofNullable(bytes).map(Base64.getEncoder()::encodeToString);
  }
}
