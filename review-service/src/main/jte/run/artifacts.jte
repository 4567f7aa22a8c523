@import dev.cordon.review.page.Frame
@import dev.cordon.review.page.run.RunPage
@import dev.cordon.review.page.text.Paged
@import dev.cordon.review.page.text.Words
@import dev.cordon.schemas.avro.ChangeCaptured
@import java.util.List
@param Frame frame
@param RunPage page
!{var files = Paged.of(page.artifacts(), page.query().page(), 100);}
!{var pictures = page.screenshots().stream().filter(files.items()::contains).toList();}
@template.run.shell(frame = frame, page = page, content = @`
  @if(!pictures.isEmpty())
    <section class="card" id="screenshots"><h2>Screenshots</h2>@template.parts.pictures(page, pictures)</section>
  @endif
  @if(files.total() == 0)
    @template.parts.empty("No artifacts", "The files that the policy's artifacts.capture names are kept when the work is done.")
  @else
    <section class="card" id="kept">
      <h2>Files <span class="count">${Words.number(files.total())}</span></h2>
      <div class="scrolls" tabindex="0"><table class="data">
        <thead><tr><th>Path</th><th>Size</th><th>SHA-256</th></tr></thead>
        <tbody>
          @for(var file : files.items())
            <tr><td><a class="code" data-stop href="${page.link(file)}">${file.getPath()}</a></td><td>${Words.size(file.getContent().getSize())}</td><td class="code" title="${file.getContent().getDigest()}">${Words.brief(file.getContent().getDigest())}</td></tr>
          @endfor
        </tbody>
      </table></div>
    </section>
    @template.parts.pager(files, page.query())
  @endif
  @for(var warning : page.round().capture().map(ChangeCaptured::getWarnings).orElse(List.of()))<p class="notice quiet">${warning}</p>@endfor
`)
