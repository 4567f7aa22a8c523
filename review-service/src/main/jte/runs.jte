@import dev.cordon.review.page.Frame
@import dev.cordon.review.page.list.RunSearch
@import dev.cordon.review.page.text.Words
@import dev.cordon.schemas.avro.RunState
@import java.util.List
@param Frame frame
@param RunSearch.Found found
@param List<RunState> states
!{var query = frame.query();}
@template.layout(frame = frame, title = "Runs", content = @`
  <div class="narrow stack" data-live>
    <h1>Runs</h1>
    <form class="toolbar" id="search" role="search" action="/runs">
      <input type="search" name="q" value="${query.text("q")}" aria-label="Search runs" placeholder="Prompt, id, repository, issue, submitter or agent">
      <select name="state" aria-label="State">
        <option value="">Any state</option>
        @for(var state : states)<option value="${state}" selected="${query.is("state", state.name())}">${Words.of(state)}</option>@endfor
      </select>
      <button>Search</button>
    </form>
    @if(!found.runs().isEmpty())
      <ul class="card rows" id="found" data-live>
        @for(var run : found.runs())
          @template.parts.runRow(run)
        @endfor
      </ul>
    @elseif(query.link().equals("/runs"))
      @template.parts.empty("No runs yet", "Start one with cordon run, or put a label on an issue.")
    @else
      @template.parts.empty("No run matches", found.next().isPresent() ? "Older runs have not been searched yet." : "A run must hold every word of the search.")
    @endif
    <nav class="pager" id="older" aria-label="Pages">
      @if(!query.is("after", ""))<a class="button" href="${query.without("after").link()}">Newest</a>@endif
      @if(found.next().isPresent())<a class="button" rel="next" href="${query.with("after", found.next().get()).link()}">Older</a>@endif
    </nav>
  </div>
`)
