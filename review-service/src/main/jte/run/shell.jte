@import dev.cordon.review.page.Frame
@import dev.cordon.review.page.run.RunPage
@import dev.cordon.review.page.status.Badge
@import dev.cordon.review.page.status.Names
@import dev.cordon.review.page.text.Links
@import dev.cordon.review.page.text.Words
@import gg.jte.Content
@param Frame frame
@param RunPage page
@param Content content
!{var run = page.run();}
!{var source = run.task().getSource();}
@template.layout(frame = frame, title = Names.title(run), content = @`
  <header class="heading" id="heading">
    <div class="titled"><h1>${Names.title(run)}</h1><span id="state">@template.parts.badge(Badge.of(run))</span></div>
    <p class="meta">
      <span class="code">${run.id().value()}</span>
      <span title="${run.task().getRepo().orElse(null)}">${Names.repo(run)}@if(run.baseCommit().isPresent()) at <span class="code">${Words.brief(run.baseCommit().get())}</span>@endif</span>
      @if(source.isPresent())<span>@template.parts.outside(source.get().getUrl().orElse(""), source.get().getKey().orElse("its issue"))</span>@endif
      @if(run.task().getAgent().isPresent())<span>${run.task().getAgent().get()} agent</span>@endif
      <span>by ${run.task().getRequestedBy().map(name -> name + " through ").orElse("")}${run.submitter()}</span>
      @template.parts.time(run.createdAt())
      @if(run.accepted().getValidates().isPresent())<span>a clean room of <a href="/runs/${run.accepted().getValidates().get().getRun()}">${run.accepted().getValidates().get().getRun()}</a></span>@endif
      @if(run.accepted().getParent().isPresent())<span>forked from <a href="/runs/${run.accepted().getParent().get().getRun()}">${run.accepted().getParent().get().getRun()}</a></span>@endif
      @if(run.task().getFollows().isPresent())<span>follows <a href="/runs/${Links.encode(run.task().getFollows().get())}">${run.task().getFollows().get()}</a></span>@endif
    </p>
  </header>
  <div class="tabs" id="tabs">
    <nav aria-label="Parts of the run">
      @for(var tab : page.tabs())
        <a id="tab-${tab}" href="${page.at(tab).link()}" aria-current="${tab == page.tab() ? "page" : null}">${Words.of(tab)}@if(page.count(tab) > 0) <span class="count">${Words.number(page.count(tab))}</span>@endif</a>
      @endfor
    </nav>
    @if(run.round().number() > 1)
      <nav class="switch" aria-label="Rounds">
        @for(var round : run.round().history())
          <a href="${page.at(page.tab()).with("round", round == run.round() ? "" : round.number()).link()}" aria-current="${round.number() == page.round().number() ? "true" : null}">Round ${round.number()}</a>
        @endfor
      </nav>
    @endif
  </div>
  <div class="stack" id="body" data-live>
    @for(var held : page.held())
      <div class="notice waits spread" id="${held.id()}">
        <span>Held for approval: <code>${Words.opening(held.request().getSummary(), 200)}</code></span>
        <a class="button primary" href="${Links.approval(held.id())}">Answer</a>
      </div>
    @endfor
    ${content}
  </div>
`)
