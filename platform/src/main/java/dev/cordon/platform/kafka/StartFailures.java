package dev.cordon.platform.kafka;

import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Ends a start that failed for Kafka's sake with the cause, in place of a trace through beans. */
final class StartFailures extends AbstractFailureAnalyzer<Unusable> {
  @Override
  protected FailureAnalysis analyze(Throwable failure, Unusable cause) {
    return new FailureAnalysis(String.valueOf(cause.getMessage()), null, cause);
  }
}
