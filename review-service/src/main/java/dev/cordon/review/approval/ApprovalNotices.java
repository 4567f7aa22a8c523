package dev.cordon.review.approval;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.log.Entry;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.ApprovalKind;
import dev.cordon.schemas.avro.ApprovalNotice;
import dev.cordon.schemas.avro.ApprovalNoticeKind;
import dev.cordon.schemas.avro.ApprovalRequested;
import dev.cordon.schemas.avro.ChangeRecorded;
import dev.cordon.schemas.run.Approval;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Writes {@code cordon.approval-requests}: what waits, that it was settled, and refused answers.
 */
public final class ApprovalNotices {
  private final Bus bus;
  private final Codec codec;

  public ApprovalNotices(Bus bus, Codec codec) {
    this.bus = bus;
    this.codec = codec;
  }

  public void announce(Entry entry, Run run) throws IOException {
    Object body = entry.event().getBody();
    if (body instanceof ApprovalRequested request) {
      Approval approval = run.approvals().find(request.getApproval()).orElseThrow();
      send(about(run, approval, ApprovalNoticeKind.waiting).setChange(changeOf(run, approval)));
    } else {
      for (Approval approval : run.approvals().all()) {
        if (approval
            .settlement()
            .filter(it -> it.event().equals(entry.event().getId()))
            .isPresent()) {
          settled(run, approval);
        }
      }
    }
  }

  void refused(String origin, String approval, Caller reviewer, String reason) throws IOException {
    send(
        ApprovalNotice.newBuilder()
            .setId(origin)
            .setNotice(ApprovalNoticeKind.answer_refused)
            .setRun(Approval.runOf(approval).map(RunId::value).orElse(""))
            .setApproval(approval)
            .setBy(reviewer.name())
            .setReason(reason));
  }

  private void settled(Run run, Approval approval) throws IOException {
    Approval.Settlement settlement = approval.settlement().orElseThrow();
    send(
        about(run, approval, ApprovalNoticeKind.settled)
            .setOutcome(settlement.outcome())
            .setBy(settlement.by())
            .setReason(settlement.comment().orElse(null)));
  }

  private static ApprovalNotice.Builder about(Run run, Approval approval, ApprovalNoticeKind kind) {
    return ApprovalNotice.newBuilder()
        .setId(approval.id() + "/" + kind)
        .setNotice(kind)
        .setRun(run.id().value())
        .setApproval(approval.id())
        .setRequest(approval.request())
        .setDeadline(approval.deadline());
  }

  private static @Nullable ChangeRecorded changeOf(Run run, Approval approval) {
    return run.round().history().stream()
        .filter(round -> round.number() == approval.round())
        .filter(round -> approval.request().getKind() == ApprovalKind.change)
        .flatMap(round -> round.change().stream())
        .findFirst()
        .orElse(null);
  }

  private void send(ApprovalNotice.Builder notice) throws IOException {
    bus.send(codec.letter(Topics.APPROVAL_REQUESTS, notice.getRun(), notice.build()));
  }
}
