@import dev.cordon.review.page.Frame
@import dev.cordon.review.page.run.RunPage
@import dev.cordon.review.page.text.Paged
@import dev.cordon.review.page.text.Words
@import dev.cordon.review.page.timeline.Moment
@import dev.cordon.review.page.timeline.Timeline
@param Frame frame
@param RunPage page
@param Paged<Moment> part
!{var query = page.query().without("page", "at");}
@template.run.shell(frame = frame, page = page, content = @`
  <form class="toolbar" id="search" role="search" action="${query.path()}">
    <input type="hidden" name="tab" value="timeline">
    <input type="hidden" name="show" value="${query.text("show")}">
    <input type="search" name="q" value="${query.text("q")}" aria-label="Search the timeline" placeholder="Search commands and events">
    <nav class="switch" aria-label="Show">
      <a href="${query.without("show").link()}" aria-current="${query.is("show", "") ? "true" : null}">All</a>
      @for(var filter : Timeline.Filter.values())<a href="${query.with("show", filter).link()}" aria-current="${query.is("show", filter.name()) ? "true" : null}">${Words.of(filter)}</a>@endfor
    </nav>
  </form>
  @template.parts.pager(part, query)
  @if(part.total() == 0)
    @template.parts.empty("Nothing matches", "No command or event of this run fits the search and the filter.")
  @else
    <div class="card" id="moments" data-live>
      @for(var moment : part.items())
        @if(moment instanceof Moment.Ran ran)
          @template.parts.commandRow(page.run(), ran.command())
        @elseif(moment instanceof Moment.Noted noted)
          <div class="moment noted ${noted.badge().tone()}" id="e-${noted.seq()}">
            @template.parts.clock(noted.at())
            <span class="what"><strong class="sign">@if(noted.link().isPresent())<a href="${noted.link().get()}" data-stop>${noted.badge().text()}</a>@else${noted.badge().text()}@endif</strong> <bdi>${Words.opening(noted.detail(), 400)}</bdi></span>
          </div>
        @endif
      @endfor
    </div>
  @endif
  @template.parts.pager(part, query)
`)
