package dev.cordon.standalone.home;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.rolling.FixedWindowRollingPolicy;
import ch.qos.logback.core.rolling.RollingFileAppender;
import ch.qos.logback.core.rolling.SizeBasedTriggeringPolicy;
import ch.qos.logback.core.util.FileSize;
import dev.cordon.platform.disk.Disk;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;

/** Sends all logging in this process to {@code server.log}, which keeps three older parts. */
public final class ServerLog {
  private static final FileSize PART = new FileSize(10 * FileSize.MB_COEFFICIENT);
  private static final int OLDER_PARTS = 3;

  /** A message may quote an agent, so its control characters cannot start a line or an escape. */
  private static final String LINE =
      "%d{yyyy-MM-dd'T'HH:mm:ss.SSSX,UTC} %-5level [%thread] %logger{30}"
          + " %replace(%msg){'\\p{Cc}', ' '}%n";

  private ServerLog() {}

  /** Starts the log in a folder. Cordon logs at INFO; its libraries at {@code libraries}. */
  public static Path start(Path folder, String libraries) throws IOException {
    Path file = Disk.privateFolder(folder).resolve("server.log");
    // Spring would otherwise set logging up again, its own way.
    System.setProperty("org.springframework.boot.logging.LoggingSystem", "none");
    SLF4JBridgeHandler.removeHandlersForRootLogger();
    SLF4JBridgeHandler.install();

    LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
    context.reset();
    Logger root = context.getLogger(Logger.ROOT_LOGGER_NAME);
    root.setLevel(Level.toLevel(libraries, Level.WARN));
    root.addAppender(appender(context, file));
    context.getLogger("dev.cordon").setLevel(Level.INFO);
    return file;
  }

  private static RollingFileAppender<ILoggingEvent> appender(LoggerContext context, Path file) {
    PatternLayoutEncoder encoder = new PatternLayoutEncoder();
    encoder.setContext(context);
    encoder.setPattern(LINE);
    encoder.setCharset(StandardCharsets.UTF_8);
    encoder.start();

    RollingFileAppender<ILoggingEvent> appender = new RollingFileAppender<>();
    appender.setContext(context);
    appender.setFile(file.toString());
    appender.setEncoder(encoder);

    FixedWindowRollingPolicy parts = new FixedWindowRollingPolicy();
    parts.setContext(context);
    parts.setParent(appender);
    parts.setFileNamePattern(file.toString().replaceAll("[%()]", "\\\\$0") + ".%i");
    parts.setMaxIndex(OLDER_PARTS);
    parts.start();

    SizeBasedTriggeringPolicy<ILoggingEvent> full = new SizeBasedTriggeringPolicy<>();
    full.setContext(context);
    full.setMaxFileSize(PART);
    full.start();

    appender.setRollingPolicy(parts);
    appender.setTriggeringPolicy(full);
    appender.start();
    return appender;
  }
}
