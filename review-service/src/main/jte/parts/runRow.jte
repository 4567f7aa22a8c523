@import dev.cordon.schemas.run.Run
@import dev.cordon.review.page.status.Badge
@import dev.cordon.review.page.status.Names
@import dev.cordon.review.page.text.Links
@import dev.cordon.review.page.text.Words
@param Run run
!{var round = run.round().lastRecorded();}
<li id="run-${run.id().value()}">
  <a class="row" href="${Links.run(run.id())}" data-stop>
    <span class="lead">
      <strong>${Names.title(run)}</strong>
      <span class="meta"><span class="code">${run.id().value()}</span><span>${Names.repo(run)}</span><span>${run.submitter()}</span>@template.parts.time(run.createdAt())</span>
    </span>
    <span class="trail">
      @if(round.isPresent() && round.get().change().orElseThrow().getFiles() > 0)
        !{var change = round.get().change().orElseThrow();}
        <span class="quiet-text">${Words.count(change.getFiles(), "file")}</span>
        @template.parts.size(change.getAdded(), change.getRemoved())
      @endif
      @template.parts.badge(Badge.of(run))
    </span>
  </a>
</li>
