package dev.cordon.executor.sandbox;

/** Whether a watched program may start. */
public sealed interface GateAnswer {
  /** It starts. */
  record Allow() implements GateAnswer {}

  /** It does not, and its caller sees the reason on standard error. */
  record Deny(String reason) implements GateAnswer {}
}
