@import dev.cordon.schemas.run.Command
@import dev.cordon.schemas.run.Run
@import dev.cordon.review.page.status.Badge
@import dev.cordon.review.page.text.Links
@import dev.cordon.review.page.text.Words
@import dev.cordon.schemas.avro.CommandEnded
@import dev.cordon.schemas.avro.CommandKind
@param Run run
@param Command command
!{var link = Links.command(run.id(), command.id());}
<details class="moment" id="e-${command.seq()}" data-load="${link}" data-growing="${command.isOpen() || command.hasProcesses() ? "yes" : null}">
  <summary data-stop>
    @template.parts.clock(command.action().requestedAt())
    <code class="what">${Words.opening(command.request().getText(), 300)}</code>
    @if(command.request().getKind() != CommandKind.command)<span class="tag">${command.request().getKind()}</span>@endif
    @if(command.action().wasApproved())<span class="tag warn">approved</span>@endif
    <span class="took wide-only">${command.end().flatMap(CommandEnded::getDurationMs).map(Words::duration).orElse("")}</span>
    @template.parts.badge(Badge.of(command))
  </summary>
  <div class="loads"><a href="${link}">Show the output</a></div>
</details>
