@import dev.cordon.schemas.run.Browsing
@import dev.cordon.review.page.run.RunPage
@import dev.cordon.review.page.text.Styled
@param RunPage page
!{var asked = page.taskShots();}
!{var pictures = asked.stream().flatMap(it -> Browsing.artifact(it).stream()).toList();}
!{var others = page.otherShots();}
@if(!asked.isEmpty() || !others.isEmpty())
  <section class="card" id="screenshots" data-live>
    <h2>Screenshots <a class="aside" href="${page.at(RunPage.Tab.artifacts).link()}">All artifacts</a></h2>
    @if(asked.stream().anyMatch(it -> it.getProblem().isPresent()))
      <ul class="rows">
        @for(var shot : asked)
          @if(shot.getProblem().isPresent())
            <li class="concern warn">
              <span class="sign" role="img" aria-label="Warning">@template.parts.icon(name = "warn")</span>
              <div><strong>${shot.getImage().isPresent() ? "In doubt" : "Not taken"}: ${shot.getUrl()} at ${shot.getViewport()}</strong><p class="prose quiet-text">${Styled.lines(shot.getProblem().get())}</p></div>
            </li>
          @endif
        @endfor
      </ul>
    @endif
    @if(!pictures.isEmpty())
      <p class="note">Asked for by the task, and taken in the agent's sandbox after the checks.</p>
      @template.parts.pictures(page, pictures)
    @endif
    @if(!others.isEmpty())
      <p class="note">From the agent's own work.</p>
      @template.parts.pictures(page, others)
    @endif
  </section>
@endif
