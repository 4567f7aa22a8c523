@import dev.cordon.schemas.run.Preview
@import dev.cordon.review.page.run.RunPage
@import dev.cordon.review.page.text.Styled
@param RunPage page
!{var previews = page.run().previews().all();}
@if(!page.previewPorts().isEmpty() || !previews.isEmpty())
  <section class="card" id="previews" data-live>
    <h2>Previews</h2>
    @if(!page.previewPorts().isEmpty())
      <div class="padded" id="ports">
        <div class="buttons scripted">
          @for(int port : page.previewPorts())<button type="button" data-do="preview" data-port="${port}" data-url="/v1/runs/${page.run().id().value()}/previews">Preview port ${port}</button>@endfor
        </div>
        <p class="quiet-text small" role="status">A preview runs the agent's code in your browser.</p>
      </div>
    @endif
    @for(var preview : previews.subList(Math.max(0, previews.size() - 5), previews.size()))
      <p class="note prose" id="preview-${preview.id()}">Port ${preview.port()}, for ${preview.opening().getBy()}: ${Styled.lines(preview.closedFor().map("closed, "::concat).orElse(preview.stage() == Preview.Stage.SERVING ? "open" : "starting"))}</p>
    @endfor
  </section>
@endif
