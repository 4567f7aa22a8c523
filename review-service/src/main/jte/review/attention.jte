@import dev.cordon.review.approval.RoundFindings
@import dev.cordon.review.page.run.Concern
@import dev.cordon.review.page.run.Diff
@import dev.cordon.review.page.run.RunPage
@import dev.cordon.review.page.status.Badge
@import dev.cordon.review.page.text.Links
@import dev.cordon.review.page.text.Words
@import dev.cordon.schemas.avro.Risk
@import java.util.Optional
@param RunPage page
@param Optional<Diff> diff
!{var concerns = Concern.of(page.round());}
<section class="card" id="attention">
  <h2>${concerns.isEmpty() ? "Nothing needs special attention" : "Needs attention"} <span class="aside">@template.parts.badge(Badge.of(RoundFindings.risk(page.round()).orElseThrow()))</span></h2>
  @if(concerns.isEmpty())
    <p class="padded quiet-text">No sensitive path, dependency or existing test changed. The checks passed, and no action was held or refused.</p>
  @else
    <ul class="rows">
      @for(var concern : concerns)
        <li class="concern ${Badge.of(concern.risk()).tone()}">
          <span class="sign" role="img" aria-label="${Badge.of(concern.risk()).text()}">@template.parts.icon(name = concern.risk() == Risk.low ? "quiet" : "warn")</span>
          <div>
            <strong>${concern.heading()}</strong>
            <ul class="chips">
              @for(var path : concern.paths())
                !{var link = diff.flatMap(it -> it.link(path));}
                <li>@if(link.isPresent())<a class="code" href="${link.get()}">${path}</a>@else<code>${path}</code>@endif</li>
              @endfor
              @for(var item : concern.items())<li><code>${item}</code></li>@endfor
              @if(concern.more() > 0)<li class="quiet-text">and ${Words.number(concern.more())} more</li>@endif
              @if(concern.commands().size() == 1)
                <li><a href="${Links.command(page.run().id(), concern.commands().get(0))}">See the command</a></li>
              @elseif(!concern.commands().isEmpty())
                <li><a href="${page.at(RunPage.Tab.timeline).with("show", "problems").link()}">See the commands</a></li>
              @endif
            </ul>
          </div>
        </li>
      @endfor
    </ul>
  @endif
</section>
