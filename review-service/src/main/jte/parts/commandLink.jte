@import dev.cordon.schemas.run.Run
@import dev.cordon.review.page.status.Names
@import dev.cordon.review.page.text.Links
@import java.util.Optional
@param Run run
@param Optional<String> id
@if(id.isPresent())<a class="code" href="${Links.command(run.id(), id.get())}">${Names.command(run, id.get())}</a>@endif
