@import dev.cordon.review.approval.RoundFindings
@import dev.cordon.review.page.list.Waiting
@import dev.cordon.review.page.status.Badge
@import dev.cordon.review.page.status.Names
@import dev.cordon.review.page.text.Words
@import java.util.List
@param String id
@param String title
@param List<Waiting.Item> items
@if(!items.isEmpty())
  <section class="card" id="${id}" data-live>
    <h2>${title} <span class="count">${Words.number(items.size())}</span></h2>
    <ul class="rows" data-live>
      @for(var item : items.stream().limit(Waiting.SHOWN).toList())
        <li id="${item.approval().id()}">
          <a class="row" href="${item.link()}" data-stop>
            <span class="lead">
              @if(item.isChange())
                <strong>${Names.title(item.run())}</strong>
              @else
                <strong class="code">${Words.opening(item.approval().summary(), 200)}</strong>
              @endif
              <span class="meta">
                <span class="code">${item.run().id().value()}</span>
                <span>${item.isChange() ? Names.repo(item.run()) : Names.title(item.run())}</span>
                @if(item.approval().round() > 1)<span>round ${item.approval().round()}</span>@endif
                @template.parts.time(item.approval().requestedAt())
              </span>
            </span>
            <span class="trail">
              @if(item.isChange())
                !{var change = item.run().round().change().orElseThrow();}
                <span class="quiet-text">${Words.count(change.getFiles(), "file")}</span>
                @template.parts.size(change.getAdded(), change.getRemoved())
                @if(!item.approval().blocks().isEmpty())@template.parts.badge(new Badge("Blocked", Badge.Tone.bad))@endif
                @template.parts.badge(Badge.of(RoundFindings.risk(item.run().round()).orElseThrow()))
              @else
                <span class="quiet-text">lapses @template.parts.time(item.approval().deadline())</span>
                @template.parts.badge(new Badge(Words.of(item.approval().kind()), Badge.Tone.waits))
              @endif
            </span>
          </a>
        </li>
      @endfor
    </ul>
    @if(items.size() > Waiting.SHOWN)<p class="note">These are the ${Waiting.SHOWN} that have waited longest.</p>@endif
  </section>
@endif
