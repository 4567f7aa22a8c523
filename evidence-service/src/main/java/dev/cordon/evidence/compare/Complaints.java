package dev.cordon.evidence.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.log.PastRun;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.run.Command;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/** What tools print when something that they need is not installed. */
final class Complaints {
  private static final int KEPT_BYTES = 64 * 1024;
  private static final int LONGEST_LINE = 1000;
  private static final int NOT_FOUND = 127;

  /** A module named by a path is the project's own file, and no dependency. */
  private static final Pattern MISSING =
      Pattern.compile(
          String.join(
              "|",
              ": command not found$",
              "^\\S*sh: \\d+: \\S+: not found$",
              "error while loading shared libraries: ",
              "Cannot find (module|package) '[^./]",
              "No module named ",
              "No matching distribution found for ",
              "npm (ERR!|error) code (E404|ETARGET)",
              "Could not resolve dependencies for project ",
              "Could not resolve all (files|dependencies) for configuration ",
              "no matching package named ",
              "no required module provides package ",
              "cannot load such file -- [^./]",
              "Can't locate \\S+ in @INC",
              "fatal error: \\S+\\.h: No such file or directory"));

  private Complaints() {}

  /** The line in which a failed command says so, near the end of its output. */
  static Optional<String> ofMissingDependency(PastRun past, Command command) throws IOException {
    Deque<byte[]> tail = new ArrayDeque<>();
    AtomicInteger size = new AtomicInteger();
    past.forEachChunk(
        command.id(),
        chunk -> {
          tail.addLast(AvroBytes.of(chunk.getData()));
          size.addAndGet(tail.getLast().length);
          while (size.get() - tail.getFirst().length >= KEPT_BYTES) {
            size.addAndGet(-tail.removeFirst().length);
          }
        });
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    tail.forEach(text::writeBytes);
    return text.toString(UTF_8)
        .lines()
        .filter(line -> line.length() <= LONGEST_LINE && MISSING.matcher(line).find())
        .findFirst()
        .map(line -> Excerpt.of(line.strip(), 200))
        .or(
            () ->
                command
                    .exitCode()
                    .filter(code -> code == NOT_FOUND)
                    .map(code -> "a program was not found (exit 127)"));
  }
}
