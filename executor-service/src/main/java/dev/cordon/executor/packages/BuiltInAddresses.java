package dev.cordon.executor.packages;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Learns from the node's own npm and Maven where each goes when nothing tells it otherwise. */
final class BuiltInAddresses {
  private static final Logger LOG = LoggerFactory.getLogger(BuiltInAddresses.class);
  private static final String SUPER_POM = "org/apache/maven/model/pom-4.0.0.xml";
  private static final Pattern CENTRAL =
      Pattern.compile("(?s)<id>central</id>.*?<url>\\s*(https://[^\\s<]+?)/?\\s*</url>");

  private BuiltInAddresses() {}

  /** What npm says with no variable and no file of settings. It uses no network for that. */
  static Optional<String> ofNpm(String searchPath) {
    Optional<Path> npm = find("npm", searchPath);
    if (npm.isEmpty()) {
      return Optional.empty();
    }
    ProcessBuilder builder =
        new ProcessBuilder(
                npm.get().toString(),
                "config",
                "get",
                "registry",
                "--no-update-notifier",
                "--logs-max=0",
                "--userconfig=/dev/null",
                "--globalconfig=/dev/null/none")
            .directory(new File("/"))
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.toLowerCase(Locale.ROOT).startsWith("npm_config_"));
    try {
      Process process = builder.start();
      try (InputStream answer = process.getInputStream()) {
        if (process.waitFor(30, TimeUnit.SECONDS)) {
          return Optional.of(new String(answer.readNBytes(1024), UTF_8).strip())
              .filter(url -> url.startsWith("https://"));
        }
      } finally {
        process.destroyForcibly();
      }
    } catch (IOException e) {
      LOG.warn("npm did not say which registry it uses", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return Optional.empty();
  }

  /** The repository {@code central} of the POM that every Maven project inherits. */
  static Optional<String> ofMaven(String searchPath) {
    Optional<Path> mvn = find("mvn", searchPath);
    if (mvn.isEmpty()) {
      return Optional.empty();
    }
    try (DirectoryStream<Path> jars =
        Files.newDirectoryStream(mvn.get().toRealPath().resolveSibling("../lib"), "maven-*.jar")) {
      for (Path jar : jars) {
        Matcher central = CENTRAL.matcher(entryOf(jar));
        if (central.find()) {
          return Optional.of(central.group(1) + "/");
        }
      }
    } catch (IOException e) {
      LOG.warn("Maven's installation does not say which repository it uses", e);
    }
    return Optional.empty();
  }

  private static String entryOf(Path jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      ZipEntry entry = zip.getEntry(SUPER_POM);
      return entry == null ? "" : new String(zip.getInputStream(entry).readAllBytes(), UTF_8);
    }
  }

  private static Optional<Path> find(String program, String searchPath) {
    return Stream.of(searchPath.split(":", -1))
        .filter(folder -> folder.startsWith("/"))
        .map(folder -> Path.of(folder, program))
        .filter(Files::isExecutable)
        .findFirst();
  }
}
