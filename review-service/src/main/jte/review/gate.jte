@import dev.cordon.platform.identity.Right
@import dev.cordon.review.approval.ApprovalView
@import dev.cordon.review.page.Frame
@import dev.cordon.review.page.run.RunPage
@import dev.cordon.review.page.status.Badge
@import dev.cordon.review.page.text.Links
@import dev.cordon.review.page.text.Styled
@import dev.cordon.review.page.text.Words
@import java.util.Optional
@param Frame frame
@param RunPage page
@param ApprovalView view
!{var pending = view.state().equals(ApprovalView.PENDING);}
<section class="card" id="gate">
  <h2>Decision <span class="aside">@template.parts.badge(Badge.of(page.review().orElseThrow()))</span></h2>
  <div class="padded">
    @for(var block : view.blocks())<p class="notice bad">${block}</p>@endfor
    @if(view.rule().isEmpty() && (pending || view.state().equals("approved")))
      <ul class="plain-list">
        @for(var need : view.needs())
          <li class="need ${need.given() >= need.approvals() ? "good" : "waits"}"><span class="sign">@template.parts.icon(name = need.given() >= need.approvals() ? "good" : "waits")</span><span><strong>${Math.min(need.given(), need.approvals())} of ${Words.count(need.approvals(), "approval")}</strong>${need.group().map(" from "::concat).orElse("")}, for ${need.reason()}</span></li>
        @endfor
      </ul>
    @endif
    @for(var approver : view.approvedBy())
      @if(!view.decidedBy().equals(Optional.of(approver.name())) || !view.state().equals("approved"))
        <p><strong>Approved</strong> by ${approver.name()}, @template.parts.time(approver.at())</p>
        @if(approver.comment().isPresent())<blockquote class="prose">${Styled.lines(approver.comment().get())}</blockquote>@endif
      @endif
    @endfor
    @if(!pending)
      @template.parts.settled(view)
    @elseif(!page.may(Right.review))
      <p class="quiet-text">Only a reviewer can answer.</p>
    @else
      <form class="answer" method="post" action="${Links.approval(view.id())}">
        <input type="hidden" name="csrf" value="${frame.csrf()}">
        <input type="hidden" name="digest" value="${view.digest()}">
        <textarea id="comment-${view.id()}" name="comment" rows="3" maxlength="16000" aria-label="Comment" placeholder="A comment. If you request changes, the agent gets it."></textarea>
        @if(view.cannotApprove().isPresent() && view.blocks().isEmpty())<p class="quiet-text">You cannot approve: ${view.cannotApprove().get()}</p>@endif
        <div class="buttons">
          <button class="primary" name="decision" value="approve" disabled="${view.cannotApprove().isPresent()}">Approve</button>
          <button name="decision" value="request_changes">Request changes</button>
          <button class="danger" name="decision" value="reject">Reject</button>
        </div>
        <p class="quiet-text small">Once approved, tree <span class="code">${Words.brief(page.round().change().orElseThrow().getTree())}</span> leaves as a ${page.run().task().getDeliver().name().replace('_', ' ')}. The review lapses @template.parts.time(view.deadline()).</p>
      </form>
    @endif
  </div>
</section>
