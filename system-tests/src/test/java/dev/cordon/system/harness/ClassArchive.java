package dev.cordon.system.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.cli.archive.Archiver;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

/** The classes of the server and of the command line, already parsed, so that they start sooner. */
public final class ClassArchive {
  private static final List<Path> JARS = List.of(Checkout.SERVER_JAR, Checkout.CLI_JAR);

  /** Making them costs more than a few starts save, so a run of all the tests asks for it. */
  private static boolean wanted = Boolean.getBoolean("test.archive");

  private ClassArchive() {}

  /** Makes both, by taking a task through a server, unless they are newer than the jars. */
  public static synchronized void make() {
    wanted = false;
    Path lockFile = Checkout.SERVER_JAR.resolveSibling("tests.jsa.lock");
    try (FileChannel lock =
        FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      lock.lock();
      if (!JARS.stream().allMatch(ClassArchive::isFresh)) {
        rehearse();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The option that uses a jar's archive, or one that changes nothing. */
  public static synchronized String option(Path jar) {
    if (wanted) {
      make();
    }
    return isFresh(jar) ? "-XX:SharedArchiveFile=" + of(jar) : "-Xshare:auto";
  }

  private static void rehearse() throws IOException {
    for (Path jar : JARS) {
      Files.deleteIfExists(of(jar));
    }
    Path folder = Files.createTempDirectory("cordon-classes");
    Repo repo = Repo.withGreeting(folder.resolve("repo"));
    Map<String, String> variables = Map.of("JAVA_TOOL_OPTIONS", listing(Checkout.SERVER_JAR));
    try (Server server = new Server(folder.resolve("home"), variables)) {
      List<String> command = new ArrayList<>(List.of("env", "CORDON_HOME=" + server.home()));
      command.addAll(Checkout.java(listing(Checkout.CLI_JAR), "-jar", Checkout.CLI_JAR.toString()));
      command.addAll(List.of("run", "--id=first", "--repo=" + repo, "--", Tasks.EDIT));
      Programs.run(folder, command.toArray(String[]::new));
      server.api().approveNext("first");
      server.api().awaitClosed("first", "delivered");
    }
    JARS.parallelStream().forEach(ClassArchive::dump);
    FileSystemUtils.deleteRecursively(folder);
  }

  private static void dump(Path jar) {
    try {
      Archiver.dump(jar, list(jar), of(jar));
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
    assertThat(of(jar)).as("what java -Xshare:dump makes").exists();
  }

  private static String listing(Path jar) {
    return Archiver.listing(list(jar));
  }

  private static Path list(Path jar) {
    return jar.resolveSibling("tests.classes");
  }

  private static Path of(Path jar) {
    return jar.resolveSibling("tests.jsa");
  }

  private static boolean isFresh(Path jar) {
    try (Stream<Path> libraries = Files.list(jar.resolveSibling("lib"))) {
      return Stream.concat(libraries, Stream.of(jar))
          .allMatch(each -> each.toFile().lastModified() < of(jar).toFile().lastModified());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
