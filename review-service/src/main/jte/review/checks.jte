@import dev.cordon.schemas.run.Validation
@import dev.cordon.review.page.Frame
@import dev.cordon.review.page.run.RunPage
@import dev.cordon.review.page.status.Badge
@import dev.cordon.review.page.text.Links
@import dev.cordon.schemas.avro.ValidationEnded
@import java.util.Optional
@param Frame frame
@param RunPage page
!{var run = page.run();}
!{var validation = page.round().validation();}
!{var end = validation.flatMap(Validation::end);}
@if(!page.checks().isEmpty() || validation.isPresent() || page.canValidate())
  <section class="card" id="clean-room" data-live>
    <h2>Checks
      <span class="aside">
        @if(end.isPresent())
          @template.parts.badge(Badge.of(end.get().getVerdict()))
        @elseif(validation.isPresent())
          @template.parts.badge(page.isLatest() && Validation.underWay(run).isPresent() ? new Badge("Clean room running", Badge.Tone.busy) : new Badge("Clean room stopped", Badge.Tone.quiet))
        @endif
      </span>
    </h2>
    @if(end.isPresent() && !end.get().getChecks().isEmpty())
      <div class="scrolls" id="compared" tabindex="0">
        <table class="data">
          <thead><tr><th>Check</th><th>In the run</th><th>Clean room, before</th><th>Clean room, after</th></tr></thead>
          <tbody>
            @for(var check : end.get().getChecks())
              <tr>
                <td><code>${check.getCommand()}</code></td>
                <td>@template.parts.badge(Badge.of(Optional.of(check.getAgent())))</td>
                <td>@template.parts.badge(Badge.of(check.getBefore()))</td>
                <td>@template.parts.badge(Badge.of(check.getAfter()))</td>
              </tr>
            @endfor
          </tbody>
        </table>
      </div>
    @else
      @for(var check : page.checks())
        @template.parts.commandRow(run, check)
      @endfor
    @endif
    @if(end.isPresent() && !(end.get().getFixedTests().isEmpty() && end.get().getBrokenTests().isEmpty()))
      <dl class="facts padded" id="compared-tests">
        @if(!end.get().getBrokenTests().isEmpty())<dt>Tests broken</dt><dd>${String.join(", ", end.get().getBrokenTests())}</dd>@endif
        @if(!end.get().getFixedTests().isEmpty())<dt>Tests fixed</dt><dd>${String.join(", ", end.get().getFixedTests())}</dd>@endif
      </dl>
    @endif
    @if(validation.isPresent() || page.canValidate())
      <form class="note spread" id="validate" method="post" action="${Links.run(run.id())}/validation">
        <input type="hidden" name="csrf" value="${frame.csrf()}">
        @if(validation.isPresent())
          <span>${end.map(ValidationEnded::getReason).orElse("")} See the runs <a href="/runs/${validation.get().request().getBeforeRun()}">before</a> and <a href="/runs/${validation.get().request().getAfterRun()}">after</a>.</span>
        @else
          <span>These ran in the agent's own sandbox.</span>
        @endif
        @if(page.canValidate())<button>${validation.isPresent() ? "Run again" : "Run in a clean room"}</button>@endif
      </form>
    @endif
  </section>
@endif
