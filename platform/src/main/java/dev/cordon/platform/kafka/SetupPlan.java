package dev.cordon.platform.kafka;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What set-up would change, in order, and what it found and will not change. */
final class SetupPlan {
  /** One request, or a few, to Kafka or the registry. */
  @FunctionalInterface
  interface Step {
    void take() throws IOException;
  }

  private final List<String> changes = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private final List<Step> steps = new ArrayList<>();

  /** Adds a step that makes these changes, if there are any. */
  void add(List<String> described, Step step) {
    if (!described.isEmpty()) {
      changes.addAll(described);
      steps.add(step);
    }
  }

  void warn(String warning) {
    warnings.add(warning);
  }

  void carryOut() throws IOException {
    for (Step step : steps) {
      step.take();
    }
  }

  KafkaSetup.Report report() {
    return new KafkaSetup.Report(List.copyOf(changes), List.copyOf(warnings));
  }
}
