package dev.cordon.executor.guest;

import dev.cordon.executor.channel.Channel;
import dev.cordon.executor.channel.Frame;
import dev.cordon.executor.channel.FrameType;
import dev.cordon.executor.channel.Message;
import dev.cordon.executor.channel.Threads;
import dev.cordon.executor.sandbox.CommandListener;
import dev.cordon.executor.sandbox.Exec;
import dev.cordon.executor.sandbox.GateAnswer;
import dev.cordon.schemas.run.SandboxPath;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One command's side of the exec gate: its questions, and its reports of programs and files. */
final class GateReports {
  private static final int MAX_QUESTIONS = 64;
  private static final int MAX_BACKLOG = 8 << 20;
  private static final int MAX_REMEMBERED_CHARS = 4 << 20;
  private static final int MAX_REASON = 2000;

  private final Channel channel;
  private final int id;
  private final CommandListener listener;
  private final Mailbox mailbox;
  private final Countdown countdown;
  private final Map<Integer, CompletableFuture<GateAnswer>> questions = new ConcurrentHashMap<>();
  private final AtomicInteger backlog = new AtomicInteger();
  private final Set<String> filesRead = new HashSet<>();
  private int rememberedChars;

  GateReports(
      Channel channel, int id, CommandListener listener, Mailbox mailbox, Countdown countdown) {
    this.channel = channel;
    this.id = id;
    this.listener = listener;
    this.mailbox = mailbox;
    this.countdown = countdown;
  }

  /** Returns false if the listener is too far behind to be told. */
  boolean receive(Message message) throws ProtocolException {
    if (message.type() == FrameType.WITHDRAWN) {
      withdraw(message.number());
      return true;
    }
    if (backlog.get() > MAX_BACKLOG) {
      return false;
    }
    Runnable call =
        switch (message.type()) {
          case ASK -> question(message);
          case EXECS -> execs(message);
          default -> reads(message);
        };
    int cost = message.size() + 256;
    backlog.addAndGet(cost);
    mailbox.post(
        () -> {
          backlog.addAndGet(-cost);
          call.run();
        });
    return true;
  }

  void withdrawAll() {
    questions.keySet().forEach(this::withdraw);
  }

  private void withdraw(int number) {
    CompletableFuture<GateAnswer> question = questions.remove(number);
    if (question != null) {
      countdown.release();
      Threads.WORKERS.execute(() -> question.cancel(false));
    }
  }

  private Runnable question(Message message) throws ProtocolException {
    int number = message.number();
    Exec exec = exec(message);
    CompletableFuture<GateAnswer> question = new CompletableFuture<>();
    if (questions.size() >= MAX_QUESTIONS || questions.putIfAbsent(number, question) != null) {
      throw message.unexpected();
    }
    countdown.hold();
    return () -> ask(number, exec, question);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Neither callback can fail.
  private void ask(int number, Exec exec, CompletableFuture<GateAnswer> question) {
    CompletableFuture<GateAnswer> answer = listener.ask(exec);
    question.whenComplete((unused, withdrawn) -> answer.cancel(false));
    answer.whenComplete((given, failure) -> answer(number, given));
  }

  private void answer(int number, @Nullable GateAnswer answer) {
    if (questions.remove(number) == null) {
      return;
    }
    countdown.release();
    String reason =
        answer instanceof GateAnswer.Deny deny
            ? deny.reason().replace('\0', ' ')
            : "no decision could be had";
    channel.send(
        new Frame(FrameType.ANSWER, id)
            .number(number)
            .number(answer instanceof GateAnswer.Allow ? 1 : 0)
            .text(reason.substring(0, Math.min(reason.length(), MAX_REASON))));
  }

  private Runnable execs(Message message) throws ProtocolException {
    List<Exec> execs = new ArrayList<>();
    while (message.hasMore()) {
      execs.add(exec(message));
    }
    return () -> listener.executed(execs);
  }

  /** Past its bound it remembers no more, and may then report a file twice. */
  private Runnable reads(Message message) throws ProtocolException {
    List<SandboxPath> files = new ArrayList<>();
    while (message.hasMore()) {
      String path = message.text();
      if (!path.startsWith("/") || path.indexOf('\0') >= 0) {
        throw message.malformed();
      }
      if (filesRead.contains(path)) {
        continue;
      }
      if (rememberedChars < MAX_REMEMBERED_CHARS) {
        filesRead.add(path);
        rememberedChars += path.length() + 64;
      }
      files.add(SandboxPath.of(path));
    }
    return files.isEmpty() ? () -> {} : () -> listener.read(files);
  }

  private static Exec exec(Message message) throws ProtocolException {
    return new Exec(
        message.number(),
        message.number(),
        message.text(),
        message.text(),
        message.text(),
        message.words(),
        message.number() != 0);
  }
}
