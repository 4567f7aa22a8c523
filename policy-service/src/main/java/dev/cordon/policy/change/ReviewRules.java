package dev.cordon.policy.change;

import dev.cordon.platform.git.remote.Remote;
import dev.cordon.schemas.avro.ApprovalNeed;
import dev.cordon.schemas.avro.Risk;
import dev.cordon.schemas.avro.SelfApproval;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * What a policy asks before a change may leave.
 *
 * @param quorum who must approve every change
 * @param validate whether every change is validated in a clean room
 * @param draft whether a pull request with no sensitive path is opened as a draft, with no approval
 */
public record ReviewRules(
    Quorum quorum,
    SelfApproval selfApproval,
    List<Sensitive> sensitive,
    List<String> requiredChecks,
    boolean validate,
    List<AutoApproval> autoApprove,
    boolean draft) {

  /** A number of different people, perhaps from one group. */
  public record Quorum(int approvals, Optional<String> group) {
    public static final Quorum ANYONE = new Quorum(1, Optional.empty());

    ApprovalNeed need(String reason) {
      return new ApprovalNeed(approvals, group.orElse(null), reason);
    }

    /** Whether any people who meet {@code other} meet this too. */
    boolean isWithin(Quorum other) {
      return approvals <= other.approvals && (group.isEmpty() || group.equals(other.group));
    }
  }

  /** Paths of one kind, and who must approve a change to them. */
  public record Sensitive(String kind, List<PathPattern> patterns, Quorum quorum) {
    /** Case is ignored, as it is by many of the disks that a change ends up on. */
    public List<String> among(List<String> paths) {
      List<PathPattern> lowered =
          patterns.stream().map(it -> new PathPattern(lower(it.text()))).toList();
      return paths.stream().filter(path -> PathPattern.anyMatches(lowered, lower(path))).toList();
    }

    private static String lower(String text) {
      return text.toLowerCase(Locale.ROOT);
    }
  }

  /** Approves one repository's changes up to a risk. */
  public record AutoApproval(Remote repo, Risk risk) {
    boolean covers(Optional<String> taskRepo, Risk found) {
      return Findings.RISING.compare(found, risk) <= 0
          && taskRepo.flatMap(Remote::tryParse).filter(this::isRepo).isPresent();
    }

    private boolean isRepo(Remote other) {
      return repo.isLocal()
          ? repo.equals(other)
          : repo.isOnHostOf(other) && repo.name().equals(other.name());
    }
  }
}
