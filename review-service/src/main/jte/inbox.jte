@import dev.cordon.review.page.Frame
@import dev.cordon.review.page.list.Waiting
@import dev.cordon.review.page.text.Words
@param Frame frame
@param Waiting inbox
@template.layout(frame = frame, title = "Inbox", content = @`
  <div class="narrow stack" data-live>
    <h1>Inbox</h1>
    @if(inbox.count() == 0)
      @template.parts.empty("Nothing waits for you", "Held commands and changes to review appear here as they come.")
    @endif
    @template.parts.waiting("actions", "Held actions", inbox.actions())
    @template.parts.waiting("changes", "Changes to review", inbox.changes())
    @template.parts.waiting("others", "Waiting for someone else", inbox.others())
    @if(!inbox.working().isEmpty())
      <section class="card" id="working" data-live>
        <h2>In progress <span class="count">${Words.number(inbox.working().size())}</span></h2>
        <ul class="rows" data-live>
          @for(var run : inbox.working().stream().limit(Waiting.SHOWN).toList())
            @template.parts.runRow(run)
          @endfor
        </ul>
      </section>
    @endif
  </div>
`)
