package dev.cordon.platform.duty;

import dev.cordon.schemas.run.RunId;

/**
 * Which replica of a service acts. Every replica folds the whole log and answers requests, and each
 * run's work is done by one of them. During a handover two may believe that they own a run, so this
 * saves effort and guarantees nothing: work must still be safe to repeat.
 */
public interface Ownership {
  /** For a process that has no replicas. */
  Ownership SOLE =
      new Ownership() {
        @Override
        public boolean owns(RunId run) {
          return true;
        }

        @Override
        public boolean leads() {
          return true;
        }
      };

  boolean owns(RunId run);

  /** Whether this replica does the work that belongs to no one run. */
  boolean leads();
}
