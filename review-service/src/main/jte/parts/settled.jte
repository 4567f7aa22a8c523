@import dev.cordon.review.approval.ApprovalView
@import dev.cordon.review.page.text.Styled
@import dev.cordon.review.page.text.Words
@import dev.cordon.schemas.avro.ApprovalScope
@param ApprovalView view
@if(view.rule().isPresent())
  <p>Approved by a rule, with no person asked@if(view.draft()), for review as a draft pull request@endif: <code>${view.rule().get()}</code></p>
@elseif(view.state().equals("unanswered"))
  <p>Nobody answered in time.</p>
@elseif(view.state().equals("withdrawn"))
  <p>It was withdrawn before anyone answered.</p>
@else
  <p><strong>${Words.heading(view.state())}</strong>${view.scope().map(scope -> scope == ApprovalScope.run ? " for this run" : " once").orElse("")} by ${view.decidedBy().orElse("")}, @template.parts.time(view.decidedAt().orElseThrow())</p>
  @if(view.comment().isPresent())<blockquote class="prose">${Styled.lines(view.comment().get())}</blockquote>@endif
@endif
