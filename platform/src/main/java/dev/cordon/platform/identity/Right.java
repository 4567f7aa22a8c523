package dev.cordon.platform.identity;

import dev.cordon.schemas.run.Run;
import java.util.Optional;
import java.util.Set;

/** What a route asks of its caller. An admin has every right. */
public enum Right {
  /** No token is asked for. The route checks what it must by itself. */
  open("anyone"),
  signed_in("any token"),
  read("a submitter, a reviewer, an auditor or the run's agent"),
  audit("an auditor"),
  submit("a submitter"),
  drive("the run's submitter or its agent"),
  own("the run's submitter"),
  inspect("a reviewer, the run's submitter or its agent"),
  review("a reviewer"),
  validate("a reviewer or the run's submitter"),
  admin("an admin");

  private final String holders;

  Right(String holders) {
    this.holders = holders;
  }

  /** Who has it, for a refusal. */
  public String holders() {
    return holders;
  }

  /**
   * Whether a caller has this right.
   *
   * @param run the run that the request is about, if it is about one that exists
   */
  public boolean allows(Caller caller, Optional<Run> run) {
    Set<Role> roles = caller.roles();
    boolean submitter = roles.contains(Role.submitter);
    boolean reviewer = roles.contains(Role.reviewer);
    boolean owner = submitter && run.filter(it -> it.submitter().equals(caller.name())).isPresent();
    boolean agent = run.isPresent() && caller.run().equals(run.map(Run::id));
    return caller.admin()
        || switch (this) {
          case open, signed_in -> true;
          case read -> submitter || reviewer || roles.contains(Role.auditor) || agent;
          case audit -> roles.contains(Role.auditor);
          case submit -> submitter;
          case drive -> owner || agent;
          case own -> owner;
          case inspect -> reviewer || owner || agent;
          case review -> reviewer;
          case validate -> reviewer || owner;
          case admin -> false;
        };
  }
}
