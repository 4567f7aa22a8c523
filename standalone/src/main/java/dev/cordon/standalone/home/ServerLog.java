package dev.cordon.standalone.home;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.rolling.FixedWindowRollingPolicy;
import ch.qos.logback.core.rolling.RollingFileAppender;
import ch.qos.logback.core.rolling.SizeBasedTriggeringPolicy;
import ch.qos.logback.core.util.FileSize;
import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.logging.LogFormat;
import dev.cordon.platform.logging.Logs;
import java.io.IOException;
import java.nio.file.Path;

/** Sends all logging in this process to {@code server.log}, which keeps three older parts. */
public final class ServerLog {
  private static final FileSize PART = new FileSize(10 * FileSize.MB_COEFFICIENT);
  private static final int OLDER_PARTS = 3;

  private ServerLog() {}

  /** Starts the log in a folder. Cordon logs at INFO; its libraries at {@code libraries}. */
  public static Path start(Path folder, String libraries) throws IOException {
    Path file = Disk.privateFolder(folder).resolve("server.log");
    Logs.start("standalone", LogFormat.text, context -> appender(context, file));
    Logs.setLevel(Logger.ROOT_LOGGER_NAME, libraries);
    return file;
  }

  private static RollingFileAppender<ILoggingEvent> appender(LoggerContext context, Path file) {
    RollingFileAppender<ILoggingEvent> appender = new RollingFileAppender<>();
    appender.setContext(context);
    appender.setFile(file.toString());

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
    return appender;
  }
}
