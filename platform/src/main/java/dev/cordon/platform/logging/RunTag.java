package dev.cordon.platform.logging;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.schemas.Topics;
import dev.cordon.schemas.run.RunId;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** The run that a thread works for. Every line that the thread logs names it, until it is reset. */
public final class RunTag {
  static final String KEY = "run";

  private RunTag() {}

  public static void set(RunId run) {
    MDC.put(KEY, run.value());
  }

  /** Sets it from the key of a record, on the topics whose key is a run's id. */
  public static void setByKey(String topic, byte @Nullable [] key) {
    clear();
    if (key != null && isKeyedByRun(topic)) {
      String id = new String(key, UTF_8);
      if (RunId.isValid(id)) {
        MDC.put(KEY, id);
      }
    }
  }

  public static void clear() {
    MDC.remove(KEY);
  }

  /** Logs for one run, on a thread that does other work too. */
  public static void during(RunId run, Runnable work) {
    String earlier = MDC.get(KEY);
    set(run);
    try {
      work.run();
    } finally {
      if (earlier == null) {
        clear();
      } else {
        MDC.put(KEY, earlier);
      }
    }
  }

  private static boolean isKeyedByRun(String topic) {
    return switch (topic) {
      case Topics.RUNS, Topics.OUTPUT, Topics.CLOSED_RUNS, Topics.FOLLOW_UPS -> true;
      default -> topic.startsWith(Topics.APPROVAL_DECISIONS) || topic.startsWith(Topics.node(""));
    };
  }
}
