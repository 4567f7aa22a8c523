@import dev.cordon.review.page.text.Paged
@import dev.cordon.review.page.text.Query
@param Paged<?> paged
@param Query query
@param String anchor = "main"
@if(paged.pages() > 1)
  !{var from = query.without("at");}
  <nav class="pager" aria-label="Pages">
    <span>${paged.range()}</span>
    @if(paged.number() > 1)
      <a class="button" href="${from.without("page").link(anchor)}">First</a>
      <a class="button" rel="prev" href="${from.with("page", paged.number() - 1).link(anchor)}">Previous</a>
    @endif
    @if(paged.number() < paged.pages())
      <a class="button" rel="next" href="${from.with("page", paged.number() + 1).link(anchor)}">Next</a>
      <a class="button" href="${from.with("page", paged.pages()).link(anchor)}">Last</a>
    @endif
  </nav>
@endif
