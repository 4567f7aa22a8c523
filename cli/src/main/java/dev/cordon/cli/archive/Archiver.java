package dev.cordon.cli.archive;

import dev.cordon.platform.disk.Disk;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Makes an archive from a list of classes, in a process that nobody waits for. */
public final class Archiver {
  /** A server's list grows for this long, to hold the classes of its first task too. */
  private static final Duration FIRST_TASK = Duration.ofSeconds(30);

  private static final Duration LOOK = Duration.ofMillis(200);

  /**
   * JDK 17 crashes on a lambda whose interface it cannot archive, as it cannot those of signed
   * jars. So a first try leaves those lambdas out, and a second all.
   *
   * <p>A lambda on one of picocli's classes, which are of an old format, keeps that class out.
   */
  private static final List<Pattern> LEFT_OUT =
      List.of(
          Pattern.compile("@lambda-proxy .*(org/eclipse/jgit|org/bouncycastle|picocli)/.*"),
          Pattern.compile("@lambda-proxy .*"));

  private Archiver() {}

  /** Takes the archive's folder, name and jar, the list, and the process that is writing it. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Optional<ProcessHandle> lister = ProcessHandle.of(Long.parseLong(arguments[4]));
    long deadline = System.nanoTime() + FIRST_TASK.toNanos();
    while (lister.flatMap(it -> it.info().command()).isPresent()
        && deadline - System.nanoTime() > 0) {
      Thread.sleep(LOOK.toMillis());
    }
    finish(arguments);
  }

  /** The option with which a JVM lists the classes that it loads. */
  public static String listing(Path list) {
    return "-XX:DumpLoadedClassList=" + list;
  }

  /** Has an archive made of what a process, which was started with {@link #listing}, has loaded. */
  public static void startAfter(long lister, ClassArchive archive) {
    start(archive, List.of(Archiver.class.getName()), List.of(Long.toString(lister)));
  }

  /** Has an archive made of what a main class loads, which then calls {@link #finish}. */
  public static void startWith(Class<?> rehearsal, ClassArchive archive) {
    start(archive, List.of(listing(archive.list()), rehearsal.getName()), List.of());
  }

  /** Makes the archive that the arguments of this process name. */
  public static void finish(String[] arguments) throws IOException, InterruptedException {
    ClassArchive archive =
        new ClassArchive(Path.of(arguments[0]), arguments[1], Path.of(arguments[2]));
    sweep(archive.folder().resolveSibling(""));
    dump(archive.jar(), Path.of(arguments[3]), archive.file());
  }

  /** Turns a list into an archive, which appears whole or not at all. The list is used up. */
  public static void dump(Path jar, Path list, Path archive)
      throws IOException, InterruptedException {
    Path chosen = list.resolveSibling(list.getFileName() + ".chosen");
    Path draft = list.resolveSibling(list.getFileName() + ".draft");
    List<String> command = new ArrayList<>(List.of(java(), "-Xshare:dump"));
    command.addAll(List.of("-XX:+SuppressFatalErrorMessage", "-XX:-CreateCoredumpOnCrash"));
    command.add("-XX:SharedClassListFile=" + chosen);
    command.addAll(List.of("-XX:SharedArchiveFile=" + draft, "-cp", jar.toString()));
    try {
      String listed = Files.readString(list);
      String whole = listed.substring(0, listed.lastIndexOf('\n') + 1);
      for (Pattern leftOut : LEFT_OUT) {
        Files.write(chosen, whole.lines().filter(leftOut.asMatchPredicate().negate()).toList());
        if (quiet(command).start().waitFor() == 0) {
          // An attempt for newer jars has removed the list if it began meanwhile.
          if (Files.exists(list)) {
            Disk.publish(draft, archive);
          }
          return;
        }
      }
    } finally {
      for (Path file : List.of(list, chosen, draft)) {
        Files.deleteIfExists(file);
      }
    }
  }

  /** Removes the archives of installations that are gone, and no other file. */
  static void sweep(Path cache) throws IOException {
    try (DirectoryStream<Path> folders = Files.newDirectoryStream(cache, Files::isDirectory)) {
      for (Path folder : folders) {
        try {
          sweepOne(folder);
        } catch (IOException notOursOrNotEmpty) {
          // It stays.
        }
      }
    }
  }

  private static void sweepOne(Path folder) throws IOException {
    List<ClassArchive> archives = new ArrayList<>();
    try (DirectoryStream<Path> stamps =
        Files.newDirectoryStream(folder, "*" + ClassArchive.STAMP)) {
      for (Path stamp : stamps) {
        ClassArchive.stampedBy(stamp)
            .filter(it -> Files.notExists(it.jar()))
            .ifPresent(archives::add);
      }
    }
    for (ClassArchive gone : archives) {
      gone.remove();
    }
    if (!archives.isEmpty()) {
      Files.delete(folder);
    }
  }

  private static void start(ClassArchive archive, List<String> program, List<String> more) {
    if (!archive.begin()) {
      return;
    }
    List<String> command = new ArrayList<>();
    for (String wrapper : List.of("/usr/bin/setsid", "/usr/bin/nice")) {
      if (Files.isExecutable(Path.of(wrapper))) {
        command.add(wrapper);
      }
    }
    command.addAll(List.of(java(), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp"));
    command.add(Path.of(System.getProperty("java.class.path")).toAbsolutePath().toString());
    command.addAll(program);
    command.addAll(List.of(archive.folder().toString(), archive.name()));
    command.addAll(List.of(archive.jar().toString(), archive.list().toString()));
    command.addAll(more);
    try {
      ProcessBuilder process = quiet(command).directory(archive.folder().toFile());
      process.environment().keySet().removeIf(name -> name.startsWith("CORDON_"));
      process.start();
    } catch (IOException notNow) {
      // The archive falls due again.
    }
  }

  /** It holds none of the command's streams, so nothing that reads those waits for it. */
  private static ProcessBuilder quiet(List<String> command) {
    return new ProcessBuilder(command)
        .redirectInput(new File("/dev/null"))
        .redirectErrorStream(true)
        .redirectOutput(Redirect.DISCARD);
  }

  private static String java() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }
}
