@import dev.cordon.platform.output.Transcript
@import dev.cordon.platform.value.Excerpt
@import dev.cordon.review.page.Frame
@import dev.cordon.review.page.run.RunPage
@import dev.cordon.review.page.text.Paged
@import dev.cordon.review.page.text.Styled
@import dev.cordon.review.page.text.TerminalText
@import dev.cordon.review.page.text.Words
@param Frame frame
@param RunPage page
@param Paged<Transcript.Entry> part
@template.run.shell(frame = frame, page = page, content = @`
  @if(part.total() == 0)
    @template.parts.empty("No transcript yet", "It appears here as the agent works.")
  @else
    <p class="notice quiet" id="whose">This is the agent's own record. The <a href="${page.at(RunPage.Tab.timeline).link()}">timeline</a> has what Cordon saw it do.</p>
    <div class="card" id="entries" data-live>
      @for(var entry : part.items())
        !{var text = Excerpt.of(entry.text(), 20_000);}
        @if(entry.kind() == Transcript.Kind.prompt || entry.kind() == Transcript.Kind.message)
          <div class="moment padded ${entry.kind() == Transcript.Kind.message ? "claim" : ""}"><h3>${entry.kind() == Transcript.Kind.prompt ? "To the agent" : "The agent"} <span class="tag">round ${entry.round()}</span></h3><p class="prose bounded" tabindex="0">${Styled.lines(text)}</p></div>
        @else
          <details class="moment">
            <summary data-stop><span class="tag">${entry.tool().map(tool -> tool + " ").orElse("")}${entry.kind()}</span><code class="what">${Words.opening(text, 160)}</code></summary>
            <div class="padded"><pre class="terminal" tabindex="0">
${TerminalText.of(text)}</pre></div>
          </details>
        @endif
      @endfor
    </div>
    @template.parts.pager(part, page.query())
  @endif
`)
