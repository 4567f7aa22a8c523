package dev.cordon.executor.guest;

import dev.cordon.executor.channel.Inflow;
import dev.cordon.executor.sandbox.Command;
import dev.cordon.executor.sandbox.CommandListener;
import dev.cordon.executor.sandbox.FileException;
import dev.cordon.executor.sandbox.Outcome;
import dev.cordon.executor.sandbox.Protection;
import dev.cordon.schemas.run.SandboxPath;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and writes files by running the guest's own tools, each as a command. */
final class GuestFiles {
  private static final Duration PATIENCE = Duration.ofHours(1);
  private static final Duration LONGEST_WATCH = Duration.ofDays(365);
  private static final int MAX_DETAIL = 500;

  private final BiFunction<Launch, CommandListener, Command> starter;
  private final String program;

  GuestFiles(String program, BiFunction<Launch, CommandListener, Command> starter) {
    this.program = program;
    this.starter = starter;
  }

  InputStream read(SandboxPath path) throws IOException {
    return output("read", path);
  }

  /** Starts a tool, and returns what it prints. The stream ends with the tool's failure, if any. */
  @SuppressWarnings("FutureReturnValueIgnored") // The callbacks cannot fail.
  InputStream output(String name, SandboxPath path, String... more) throws IOException {
    CompletableFuture<Command> reader = new CompletableFuture<>();
    Inflow content = new Inflow(size -> {}, () -> reader.thenAccept(Command::kill));
    Tool tool = new Tool(path, content);
    Command command = starter.apply(launch(name, path, more), tool);
    reader.complete(command);
    command.outcome().thenAccept(outcome -> content.end(tool.failure(outcome)));
    try {
      content.awaitData();
    } catch (IOException e) {
      content.close();
      throw e;
    }
    return content;
  }

  void write(SandboxPath path, InputStream content) throws IOException {
    Tool tool = new Tool(path, null);
    Command command = starter.apply(launch("write", path), tool);
    try {
      byte[] chunk = new byte[60 << 10];
      for (int size = -1; size != 0; ) {
        size = content.readNBytes(chunk, 4, chunk.length - 4);
        ByteBuffer.wrap(chunk).putInt(size);
        if (!offer(command, chunk, size + 4)) {
          break;
        }
      }
      IOException failure = tool.failure(command.outcome().join());
      if (failure != null) {
        throw failure;
      }
    } finally {
      command.kill();
    }
  }

  /** False when the tool has stopped reading; its exit then says why. */
  private static boolean offer(Command command, byte[] chunk, int size)
      throws InterruptedIOException {
    try {
      command.input().write(chunk, 0, size);
      return true;
    } catch (InterruptedIOException e) {
      throw e;
    } catch (IOException e) {
      return false;
    }
  }

  private Launch launch(String tool, SandboxPath path, String... more) {
    return new Launch(
        Stream.concat(Stream.of(program, tool, path.value()), Stream.of(more)).toList(),
        Map.of(),
        new SandboxPath("/"),
        tool.equals("write"),
        Optional.empty(),
        Launch.Kind.TOOL,
        tool.equals("watch") ? LONGEST_WATCH : PATIENCE);
  }

  private static final class Tool implements CommandListener {
    private final SandboxPath path;
    private final @Nullable Inflow content;
    private volatile String detail = "the file tool failed";

    Tool(SandboxPath path, @Nullable Inflow content) {
      this.path = path;
      this.content = content;
    }

    @Override
    public void output(CommandListener.Stream stream, byte[] bytes) {
      if (stream == CommandListener.Stream.STDERR || content == null) {
        detail = new String(bytes, 0, Math.min(bytes.length, MAX_DETAIL), StandardCharsets.UTF_8);
        return;
      }
      try {
        content.awaitEmpty();
        content.add(bytes);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new IllegalStateException(e);
      }
    }

    @Nullable IOException failure(Outcome outcome) {
      if (outcome instanceof Outcome.Exited exited) {
        return exited.code() == 0 ? null : new FileException(reason(exited.code()), path, detail);
      }
      if (outcome instanceof Outcome.OverLimit over && over.limit() == Protection.DISK) {
        return new FileException(FileException.Reason.NO_SPACE, path, over.reason());
      }
      return new IOException(path + ": the sandbox did not finish with the file: " + outcome);
    }

    private static FileException.Reason reason(int errno) {
      return switch (errno) {
        case 2, 20 -> FileException.Reason.NOT_FOUND; // ENOENT, ENOTDIR
        case 30 -> FileException.Reason.READ_ONLY; // EROFS
        case 21 -> FileException.Reason.IS_FOLDER; // EISDIR
        case 1, 13, 16 -> FileException.Reason.DENIED; // EPERM, EACCES, EBUSY
        case 17, 39 -> FileException.Reason.EXISTS; // EEXIST, ENOTEMPTY
        case 200 -> FileException.Reason.NOT_FOLDER; // These three are in the guest's files.h.
        case 201 -> FileException.Reason.PARTLY_DONE;
        case 202 -> FileException.Reason.TOO_MANY;
        case 6 -> FileException.Reason.NOT_REGULAR; // ENXIO
        case 27, 28, 122 -> FileException.Reason.NO_SPACE; // EFBIG, ENOSPC, EDQUOT
        default -> FileException.Reason.OTHER;
      };
    }
  }
}
