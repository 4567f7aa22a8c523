@import dev.cordon.review.page.run.RunPage
@import dev.cordon.review.page.text.Links
@import dev.cordon.review.page.text.Styled
@import dev.cordon.review.page.text.Words
@param RunPage page
!{var run = page.run();}
@if(!page.isLatest() && !page.query().is("round", ""))
  <p class="notice quiet" id="earlier">This is round ${page.round().number()}. The run has gone on to <a href="${Links.run(run.id())}">round ${run.round().number()}</a>.</p>
@endif
@if(run.failure().isPresent())
  <p class="notice bad prose" id="failure"><strong>The run failed:</strong> ${Styled.lines(run.failure().get().getMessage())}</p>
@endif
@if(page.round().delivery().isPresent())
  !{var delivery = page.round().delivery().get();}
  <div class="notice good" id="delivery">
    @if(delivery.getPullRequest().isPresent())
      !{var pull = delivery.getPullRequest().get();}
      <strong>Delivered</strong> as ${pull.getDraft() ? "draft " : ""}pull request @template.parts.outside(pull.getUrl(), pull.getProject() + "#" + pull.getNumber()), into <code>${pull.getBase()}</code>.
    @elseif(delivery.getBranch().isPresent())
      <strong>Delivered</strong> to the branch <code>${delivery.getBranch().get()}</code>, as <code>${Words.brief(delivery.getCommit().orElse(""))}</code>.
    @else
      <strong>Approved.</strong> <code>cordon apply ${run.id().value()}</code> brings the change into your checkout.
    @endif
    @for(var warning : delivery.getWarnings())<p>${warning}</p>@endfor
  </div>
@endif
