package dev.cordon.review.page.list;

import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.identity.Right;
import dev.cordon.review.approval.ApprovalView;
import dev.cordon.review.page.text.Links;
import dev.cordon.schemas.avro.ApprovalKind;
import dev.cordon.schemas.run.Run;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What waits for a person, the longest waiting first.
 *
 * @param actions what holds up an agent, and the caller can approve
 * @param changes the changes that the caller can approve or send back
 * @param others what waits for somebody else
 */
public record Waiting(
    List<Item> actions, List<Item> changes, List<Item> others, List<Run> working) {
  /** The most that one list shows. */
  public static final int SHOWN = 100;

  /** One approval. */
  public record Item(Run run, ApprovalView approval) {
    public boolean isChange() {
      return approval.kind() == ApprovalKind.change;
    }

    public String link() {
      return isChange() ? Links.run(run.id()) : Links.approval(approval.id());
    }
  }

  public static Waiting of(Collection<Run> open, Caller caller) {
    List<Item> all =
        open.stream()
            .flatMap(
                run ->
                    run.approvals().open().stream()
                        .map(each -> new Item(run, ApprovalView.of(each, caller))))
            .sorted(Comparator.comparing(item -> item.approval().requestedAt()))
            .toList();
    Predicate<Item> mine =
        item ->
            item.approval().cannotApprove().isEmpty()
                || (!item.approval().blocks().isEmpty()
                    && Right.review.allows(caller, Optional.empty()));
    return new Waiting(
        all.stream().filter(mine).filter(item -> !item.isChange()).toList(),
        all.stream().filter(mine).filter(Item::isChange).toList(),
        all.stream().filter(mine.negate()).toList(),
        open.stream()
            .filter(run -> !run.hasEnded() && !run.approvals().hasOpen())
            .filter(run -> run.accepted().getValidates().isEmpty())
            .sorted(Comparator.comparing(Run::createdAt))
            .toList());
  }

  public int count() {
    return actions.size() + changes.size();
  }
}
