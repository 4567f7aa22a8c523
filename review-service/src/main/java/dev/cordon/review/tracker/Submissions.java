package dev.cordon.review.tracker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.bus.Received;
import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TaskStatus;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Hands tasks to the gateway on {@code cordon.tasks}, with no more rights than any producer. */
public final class Submissions {
  private static final int WAIT_SECONDS = 30;

  private final Bus bus;
  private final Codec codec;
  private final Runs runs;
  private final Map<String, BlockingQueue<Optional<String>>> waiting = new ConcurrentHashMap<>();
  private boolean listening;

  public Submissions(Bus bus, Codec codec, Runs runs) {
    this.bus = bus;
    this.codec = codec;
    this.runs = runs;
    runs.watch(
        (event, outcome) -> {
          if (outcome instanceof Outcome.Accepted) {
            answer(event.getRun(), Optional.empty());
          }
        });
  }

  /** Returns once the task, which has an id, is a run; or with why the gateway refused it. */
  Optional<String> submit(Task task) throws IOException, InterruptedException {
    String id = task.getId().orElseThrow();
    BlockingQueue<Optional<String>> answers = new ArrayBlockingQueue<>(1);
    listen();
    waiting.put(id, answers);
    try {
      if (runs.find(new RunId(id)).isPresent()) {
        return Optional.empty();
      }
      bus.send(codec.letter(Topics.TASKS, id, task));
      return Optional.ofNullable(answers.poll(WAIT_SECONDS, TimeUnit.SECONDS))
          .orElseThrow(() -> new IOException("the gateway has not answered the task " + id));
    } finally {
      waiting.remove(id);
    }
  }

  /** Only a server that has a tracker pays for this reader. */
  private synchronized void listen() throws IOException {
    if (!listening) {
      bus.follow(Topics.TASK_STATUS, bus.ends(Topics.TASK_STATUS), this::hear);
      listening = true;
    }
  }

  private void hear(Received received) throws IOException {
    byte[] key = received.letter().key();
    String id = key == null ? "" : new String(key, UTF_8);
    if (waiting.containsKey(id)) {
      TaskStatus status = codec.decode(received.letter().value(), TaskStatus.class);
      if (status.getRun().isEmpty()) {
        answer(id, status.getFailure().map(Failure::getMessage));
      }
    }
  }

  private void answer(String id, Optional<String> refusal) {
    BlockingQueue<Optional<String>> answers = waiting.get(id);
    if (answers != null) {
      answers.offer(refusal);
    }
  }
}
