package dev.cordon.platform.identity;

/** What a token's holder is there to do. {@link Right} says what follows from it. */
public enum Role {
  admin,
  submitter,
  reviewer,
  auditor,
  /** Drives one run, and can never approve. */
  agent
}
