package dev.cordon.platform.logging;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.classic.spi.StackTraceElementProxy;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.schemas.run.RunId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * Writes a log's records. A message or an exception may quote an agent, so nothing in either can
 * start a line or an escape: JSON is ASCII on one line, and in text only a tab begins a further
 * line.
 */
final class Lines {
  private static final int LONGEST_MESSAGE = 8000;
  private static final int MOST_CAUSES = 10;
  private static final int MOST_FRAMES = 30;
  private static final Pattern NAMES_A_RUN = Pattern.compile("\\b[Rr]un \\{}");
  private static final Pattern UNSEEN = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss.SSSX", Locale.ROOT)
          .withZone(ZoneOffset.UTC);
  private static final JsonMapper ASCII =
      JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

  private final LogFormat format;
  private final String service;
  private final String process;
  private final Redaction redaction;

  Lines(LogFormat format, String service, String process, UnaryOperator<String> masker) {
    this.format = format;
    this.service = service;
    this.process = process;
    this.redaction = new Redaction(masker);
  }

  String of(ILoggingEvent event) {
    Optional<String> run = runOf(event);
    String time = TIME.format(event.getInstant());
    String message = inert(event.getFormattedMessage());
    List<String> trace = trace(event);
    if (format == LogFormat.text) {
      return "%s %-5s %s/%s [%s] %s%s %s\n"
              .formatted(
                  time,
                  event.getLevel(),
                  service,
                  process,
                  inert(event.getThreadName()),
                  event.getLoggerName().substring(event.getLoggerName().lastIndexOf('.') + 1),
                  run.map(id -> " run=" + id + ":").orElse(":"),
                  message)
          + String.join("", trace.stream().map(line -> "\t" + line + "\n").toList());
    }
    Map<String, String> fields = new LinkedHashMap<>();
    fields.put("time", time);
    fields.put("level", event.getLevel().toString());
    fields.put("service", service);
    fields.put("process", process);
    run.ifPresent(id -> fields.put("run", id));
    fields.put("message", message);
    fields.put("logger", event.getLoggerName());
    fields.put("thread", inert(event.getThreadName()));
    if (!trace.isEmpty()) {
      fields.put("exception", String.join("\n", trace));
    }
    return ASCII.writeValueAsString(fields) + "\n";
  }

  /** A sweep over many runs has no tag, but its message says "run {}". */
  private static Optional<String> runOf(ILoggingEvent event) {
    String pattern = String.valueOf(event.getMessage());
    Object[] arguments = event.getArgumentArray();
    Matcher named = NAMES_A_RUN.matcher(pattern);
    if (arguments != null && named.find()) {
      int index = pattern.substring(0, named.start()).split("\\{}", -1).length - 1;
      if (index < arguments.length && RunId.isValid(String.valueOf(arguments[index]))) {
        return Optional.of(String.valueOf(arguments[index]));
      }
    }
    return Optional.ofNullable(event.getMDCPropertyMap().get(RunTag.KEY));
  }

  private List<String> trace(ILoggingEvent event) {
    List<String> lines = new ArrayList<>();
    IThrowableProxy cause = event.getThrowableProxy();
    for (int depth = 0; cause != null && depth < MOST_CAUSES; depth++, cause = cause.getCause()) {
      lines.add(
          (depth == 0 ? "" : "Caused by: ")
              + cause.getClassName()
              + (cause.getMessage() == null ? "" : ": " + inert(cause.getMessage())));
      StackTraceElementProxy[] frames = cause.getStackTraceElementProxyArray();
      for (int i = 0; i < Math.min(MOST_FRAMES, frames.length - cause.getCommonFrames()); i++) {
        lines.add("  " + frames[i].getSTEAsString());
      }
    }
    return lines;
  }

  /** Masks before it shortens, or the first half of a secret would be left. */
  private String inert(@Nullable String text) {
    String masked = redaction.of(String.valueOf(text));
    return UNSEEN.matcher(Excerpt.of(masked, LONGEST_MESSAGE)).replaceAll(" ");
  }
}
