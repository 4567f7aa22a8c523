@import dev.cordon.schemas.run.Round
@import dev.cordon.review.page.run.Diff
@import dev.cordon.review.page.text.Links
@import dev.cordon.review.page.text.Words
@param Diff diff
!{var page = diff.page();}
!{var query = page.query();}
!{var earlier = page.round().previous().flatMap(Round::lastRecorded);}
<section class="stack" id="diff" data-live data-pin="${page.round().number()}">
  <div class="toolbar" id="diff-tools">
    <h2>${Words.count(diff.all().size(), "file")} changed@if(page.since().isPresent()) since round ${page.since().get().number()}@endif @template.parts.size(diff.added(), diff.removed())</h2>
    @if(earlier.isPresent())
      <nav class="switch" aria-label="Compared with">
        <a href="${query.without("since", "page").link("diff")}" aria-current="${page.since().isEmpty() ? "true" : null}">Whole change</a>
        <a href="${query.without("page").with("since", earlier.get().number()).link("diff")}" aria-current="${page.since().isPresent() ? "true" : null}">Since round ${earlier.get().number()}</a>
      </nav>
    @endif
    <nav class="switch" aria-label="Layout">
      <a href="${query.without("view").link("diff")}" aria-current="${query.is("view", "split") ? null : "true"}">Unified</a>
      <a href="${query.with("view", "split").link("diff")}" aria-current="${query.is("view", "split") ? "true" : null}">Side by side</a>
    </nav>
    <a class="button" href="${Links.run(page.run().id())}/patch?round=${page.round().number()}&amp;since=${query.text("since")}">Patch</a>
  </div>
  @if(diff.missing().isPresent())
    <p class="notice warn">${diff.missing().get()}</p>
  @elseif(!diff.all().isEmpty())
    <div class="change" id="files" data-live>
      <nav class="tree" id="tree" aria-label="Files">
        <input class="scripted" id="filter" type="search" aria-label="Filter files" placeholder="Filter files">
        @template.diff.folder(diff, diff.tree())
      </nav>
      <div class="stack" data-live>
        @template.parts.pager(diff.files(), query, "diff")
        @for(var file : diff.files().items())
          @template.diff.file(diff, file)
        @endfor
        @template.parts.pager(diff.files(), query, "diff")
        @if(!page.run().terms().getWorkspace().getCheckpoints())
          <p class="quiet-text">With <code>workspace.checkpoints: true</code> in the policy, each file links to the commands that wrote it.</p>
        @endif
      </div>
    </div>
  @endif
</section>
