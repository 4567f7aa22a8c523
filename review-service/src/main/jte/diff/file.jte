@import dev.cordon.review.page.diff.PatchFile
@import dev.cordon.review.page.run.Diff
@import dev.cordon.review.page.status.Badge
@import dev.cordon.review.page.text.Words
@import dev.cordon.schemas.avro.PathChange
@param Diff diff
@param PatchFile file
!{var hunks = diff.hunks().get(file.number());}
!{var later = hunks == null && !file.binary();}
!{var link = Diff.part(diff.page(), "file", file).link();}
!{var writers = diff.writers().of(file);}
<details class="card file" id="${file.anchor()}" open="${!later}" data-load="${later ? link : null}">
  <summary data-stop>
    <span class="what code">@if(file.change() == PathChange.renamed)<span class="quiet-text"><bdi>${file.from()}</bdi> → </span>@endif<bdi><span class="quiet-text">${file.folder()}</span><strong>${file.name()}</strong></bdi></span>
    @if(diff.finding(file).isPresent())<span class="tag ${Badge.of(diff.finding(file).get().getRisk()).tone()}">${diff.finding(file).get().getKind().name().replace('_', ' ')}</span>@endif
    @if(file.oddity().isPresent())<span class="tag warn">${file.oddity().get()}</span>@endif
    @if(file.change() != PathChange.modified)<span class="tag">${file.change()}</span>@endif
    @if(later)<span class="tag">open to load</span>@endif
    @if(file.binary())<span class="tag">binary</span>@else @template.parts.size(file.added(), file.removed())@endif
  </summary>
  @if(!writers.isEmpty())
    <p class="note writers">Written by @for(var writer : writers.subList(Math.max(0, writers.size() - 6), writers.size()))<a class="code" href="${writer.link()}">${writer.text()}</a> @endfor@if(writers.size() > 6)and ${writers.size() - 6} earlier@endif</p>
  @endif
  @if(diff.claim(file).isPresent())<p class="note claim">The agent says: ${Words.opening(diff.claim(file).get(), 400)}</p>@endif
  @if(file.isImage())
    <div class="pictures padded">
      @if(file.change() != PathChange.added)<figure><img loading="lazy" alt="The picture before the change" src="${Diff.part(diff.page(), "image", file).with("side", "before").link()}"><figcaption>Before</figcaption></figure>@endif
      @if(file.change() != PathChange.deleted)<figure><img loading="lazy" alt="The picture after the change" src="${Diff.part(diff.page(), "image", file).link()}"><figcaption>After</figcaption></figure>@endif
    </div>
  @elseif(file.binary())
    <p class="note">A binary file, which the patch holds whole.</p>
  @elseif(later)
    <div class="loads"><a href="${link}">Show ${Words.count(file.lines(), "line")}</a></div>
  @elseif(file.lines() == 0)
    <p class="note">No line changed.</p>
  @else
    @template.diff.lines(diff.page(), file, hunks)
  @endif
</details>
