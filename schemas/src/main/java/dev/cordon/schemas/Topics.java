package dev.cordon.schemas;

/** The names of Cordon's topics and of their record headers. */
public final class Topics {
  /** Producers write tasks here. */
  public static final String TASKS = "cordon.tasks";

  /** What became of each task, under the task's key. */
  public static final String TASK_STATUS = "cordon.task-status";

  /** Every event of every run, keyed by run id. */
  public static final String RUNS = "cordon.runs";

  /** Command output, keyed by run id. */
  public static final String OUTPUT = "cordon.output";

  /** What waits for a reviewer, and what became of it. */
  public static final String APPROVAL_REQUESTS = "cordon.approval-requests";

  /** Reviewers write answers here. */
  public static final String APPROVAL_DECISIONS = "cordon.approval-decisions";

  /** Stored policies, by name and by digest. Compacted. */
  public static final String POLICIES = "cordon.policies";

  /** Which policy each repository and submitter gets. Compacted. */
  public static final String BINDINGS = "cordon.bindings";

  /** Where each closed run is kept, by run id. Compacted. */
  public static final String CLOSED_RUNS = "cordon.closed-runs";

  /** The signed, chained index of closed runs and of what became of them. */
  public static final String EVIDENCE_INDEX = "cordon.evidence-index";

  /** Facts about runs that come too late for their bundles, keyed by run id. */
  public static final String FOLLOW_UPS = "cordon.follow-ups";

  /** Tokens, by their digests, and browsers' sessions. Compacted, and for the services alone. */
  public static final String IDENTITIES = "cordon.identities";

  /** What is known of each node, by its name. Compacted. */
  public static final String FLEET = "cordon.fleet";

  /** What a service's replicas must all know, such as what is still to be sent. Compacted. */
  public static final String SERVICE_STATE = "cordon.service-state";

  /** Inbound records that could not be read, whole. */
  public static final String DEAD_LETTERS = "cordon.dead-letters";

  /** The header that names a record's kind, so that a reader can skip kinds it does not know. */
  public static final String TYPE_HEADER = "type";

  /** The header of a dead letter that says why it could not be read. */
  public static final String REASON_HEADER = "reason";

  /** The header of a dead letter that says where it was, as {@code topic-partition@offset}. */
  public static final String ORIGIN_HEADER = "origin";

  /** The header of a dead letter that says whose identity its topic gave it. */
  public static final String IDENTITY_HEADER = "identity";

  /** The header of a record that is a dead letter sent again, the same for each time. */
  public static final String RESENDS_HEADER = "resends";

  private Topics() {}

  /** The topic on which a node reports. */
  public static String node(String name) {
    return "cordon.node." + name;
  }

  /** The registry subject that holds a topic's value schemas. */
  public static String subject(String topic) {
    return topic + "-value";
  }
}
