@import dev.cordon.review.approval.ApprovalView
@import dev.cordon.review.page.Frame
@import dev.cordon.review.page.run.Diff
@import dev.cordon.review.page.run.RunPage
@import dev.cordon.review.page.text.Styled
@import java.util.Optional
@param Frame frame
@param RunPage page
@param Optional<Diff> part
!{var run = page.run();}
!{var round = page.round();}
@template.run.shell(frame = frame, page = page, content = @`
  @template.review.outcome(page)
  <div class="columns" id="summary" data-live>
    <div class="stack" data-live>
      @if(round.assessment().isPresent())
        @template.review.attention(page, part)
      @endif
      @if(round.feedback().isPresent())
        <section class="card" id="feedback">
          <h2>Asked for after round ${round.number() - 1}@if(part.isPresent()) <a class="aside" href="${page.query().without("page").with("since", round.number() - 1).link("diff")}">What changed since</a>@endif</h2>
          <p class="padded prose bounded" tabindex="0">${Styled.lines(round.feedback().get())}</p>
        </section>
      @endif
      @if(round.assessment().isEmpty() && run.commands().size() > 0)
        <section class="card" id="latest" data-live>
          <h2>Latest commands <a class="aside" href="${page.at(RunPage.Tab.timeline).link()}">Timeline</a></h2>
          @for(var command : page.lastCommands())
            @template.parts.commandRow(run, command)
          @endfor
        </section>
      @endif
      @template.review.checks(frame, page)
      @template.review.screenshots(page)
      @if(run.agent().claim(round.number()).isPresent())
        @template.review.claim(run.agent().claim(round.number()).get())
      @endif
      @if(run.task().getPrompt().isPresent())
        <section class="card" id="task"><h2>The task</h2><p class="padded prose bounded" tabindex="0">${Styled.lines(run.task().getPrompt().get())}</p></section>
      @endif
    </div>
    <div class="stack" data-live>
      @if(page.review().isPresent())
        @template.review.gate(frame, page, ApprovalView.of(page.review().get(), page.caller()))
      @endif
      @template.review.observed(page)
      @template.review.previews(page)
    </div>
  </div>
  @if(part.isPresent())
    @template.diff.change(part.get())
  @endif
`)
