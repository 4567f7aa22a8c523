@import dev.cordon.review.page.diff.Hunks
@import dev.cordon.review.page.diff.PatchFile
@import dev.cordon.review.page.run.Diff
@import dev.cordon.review.page.run.RunPage
@import dev.cordon.review.page.text.Words
@param RunPage page
@param PatchFile file
@param Hunks hunks
<div data-part>
  @if(page.query().is("view", "split"))
    <table class="lines split">
      <colgroup><col class="n"><col><col class="n"><col></colgroup>
      @for(var pair : hunks.pairs())
        @if(pair.left() != null && !pair.left().isCode())
          <tr><td class="${pair.left().kind()}" colspan="4">${pair.left().text()}</td></tr>
        @else
          <tr>@if(pair.left() == null)<td class="none" colspan="2"></td>@else<td class="n ${pair.left().kind()}">${pair.left().before()}</td><td class="t ${pair.left().kind()}">${pair.left().text()}</td>@endif@if(pair.right() == null)<td class="none" colspan="2"></td>@else<td class="n ${pair.right().kind()}">${pair.right().after()}</td><td class="t ${pair.right().kind()}">${pair.right().text()}</td>@endif</tr>
        @endif
      @endfor
    </table>
  @else
    <table class="lines">
      <colgroup><col class="n"><col class="n"><col></colgroup>
      @for(var line : hunks.lines())
        @if(line.isCode())
          <tr class="${line.kind()}"><td class="n">@if(line.before() > 0)${line.before()}@endif</td><td class="n">@if(line.after() > 0)${line.after()}@endif</td><td class="t">${line.text()}</td></tr>
        @else
          <tr><td class="${line.kind()}" colspan="3">${line.text()}</td></tr>
        @endif
      @endfor
    </table>
  @endif
  @if(hunks.next().isPresent())
    <div class="loads"><a data-more href="${Diff.part(page, "file", file).with("from", hunks.next().get()).link()}">Show more: ${Words.count(file.lines() - hunks.next().get(), "line")} left</a></div>
  @endif
</div>
