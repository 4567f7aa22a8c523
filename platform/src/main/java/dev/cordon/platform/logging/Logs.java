package dev.cordon.platform.logging;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.LayoutBase;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;

/** Sets up the logging of a whole process, its libraries' included. */
public final class Logs {
  private static final String LINES = Lines.class.getName();

  private Logs() {}

  /** Sends every record to standard output. */
  public static void toConsole(String service) {
    start(service, LogFormat.json, context -> new ConsoleAppender<>());
  }

  /**
   * Sends every record to one appender, which this starts. Until the settings are read, the format
   * is that of {@code CORDON_LOG_FORMAT}, or else {@code usual}.
   */
  public static void start(
      String service,
      LogFormat usual,
      Function<LoggerContext, OutputStreamAppender<ILoggingEvent>> target) {
    // Spring would otherwise set logging up again, its own way.
    System.setProperty("org.springframework.boot.logging.LoggingSystem", "none");
    SLF4JBridgeHandler.removeHandlersForRootLogger();
    SLF4JBridgeHandler.install();
    LoggerContext context = context();
    context.reset();
    LogFormat format =
        LogFormat.named(String.valueOf(System.getenv("CORDON_LOG_FORMAT"))).orElse(usual);
    describe(format, service, service, UnaryOperator.identity());

    LayoutWrappingEncoder<ILoggingEvent> encoder = new LayoutWrappingEncoder<>();
    encoder.setContext(context);
    encoder.setCharset(UTF_8);
    encoder.setLayout(
        new LayoutBase<>() {
          @Override
          public String doLayout(ILoggingEvent event) {
            return ((Lines) context().getObject(LINES)).of(event);
          }
        });
    encoder.start();
    OutputStreamAppender<ILoggingEvent> appender = target.apply(context);
    appender.setContext(context);
    appender.setEncoder(encoder);
    appender.start();
    context.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(appender);
    setLevel(Logger.ROOT_LOGGER_NAME, "WARN");
    setLevel("dev.cordon", "INFO");
    // The JVM's own handler would print over many lines, and mask nothing.
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> context.getLogger(Logs.class).error("A thread failed", failure));
  }

  /** Says what the process is, and how to mask the secrets that it holds. */
  public static void describe(
      LogFormat format, String service, String process, UnaryOperator<String> masker) {
    context().putObject(LINES, new Lines(format, service, process, masker));
  }

  /** Sets the level of a package, or with {@code root} that of every library. */
  public static void setLevel(String logger, String level) {
    context().getLogger(logger).setLevel(Level.toLevel(level, Level.WARN));
  }

  private static LoggerContext context() {
    return (LoggerContext) LoggerFactory.getILoggerFactory();
  }
}
