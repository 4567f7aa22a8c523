@import dev.cordon.review.page.run.RunPage
@import dev.cordon.review.page.status.Badge
@import dev.cordon.review.page.text.Words
@import dev.cordon.schemas.avro.TrafficRecorded
@param RunPage page
!{var run = page.run();}
!{var reached = page.traffic(TrafficRecorded::getReached);}
!{var refused = page.traffic(TrafficRecorded::getRefused);}
!{var secrets = page.traffic(TrafficRecorded::getSecrets);}
!{var failed = run.commands().all().stream().filter(it -> Badge.of(it).tone() == Badge.Tone.bad).count();}
<section class="card" id="observed">
  <h2>What Cordon observed</h2>
  <dl class="facts padded">
    <dt>Commands</dt><dd><a href="${page.at(RunPage.Tab.timeline).link()}">${Words.number(run.commands().size())}</a>@if(failed > 0), of which <a href="${page.at(RunPage.Tab.timeline).with("show", "problems").link()}">${Words.number(failed)} did not succeed</a>@endif</dd>
    @if(page.round().change().isPresent())
      <dt>Tests</dt><dd>@if(page.tests().isPresent())<a href="${page.at(RunPage.Tab.tests).link()}">${Badge.of(page.tests().get()).text()}</a>@else No report@endif</dd>
    @endif
    @if(!run.holdsSandbox())
      <dt>Network</dt><dd>@if(reached.isEmpty() && refused.isEmpty())None@else<a href="${page.at(RunPage.Tab.network).link()}">${Words.count(reached.size(), "host")} reached${refused.isEmpty() ? "" : ", " + refused.size() + " refused"}</a>@endif</dd>
      <dt>Packages</dt><dd>@if(page.count(RunPage.Tab.packages) == 0)None@else<a href="${page.at(RunPage.Tab.packages).link()}">${Words.number(page.count(RunPage.Tab.packages))} fetched</a>@endif</dd>
      <dt>Secrets</dt><dd>${secrets.isEmpty() ? "None" : String.join(", ", secrets)}</dd>
    @endif
    @if(run.agent().turns() > 0)
      !{var tokens = run.agent().tokens();}
      <dt>Model</dt><dd>${Words.count(run.agent().turns(), "turn")}, ${Words.count(tokens.getInput() + tokens.getCachedInput() + tokens.getOutput(), "token")}</dd>
    @endif
    @if(run.admission().isPresent())
      <dt>Policy</dt><dd><a href="${page.at(RunPage.Tab.policy).link()}">${run.admission().get().getPolicyName().orElse("inline")}</a>, in ${run.terms().getSandbox().getRuntime()}</dd>
    @endif
    @if(run.isClosed())
      <dt>Evidence</dt><dd>Signed. <a href="/v1/evidence/${run.id().value()}/bundle">Download the bundle</a></dd>
    @elseif(page.round().seal().isPresent())
      <dt>Evidence</dt><dd>Sealed over ${Words.count(page.round().seal().get().getEvents(), "event")}</dd>
    @endif
  </dl>
  @for(var warning : run.warnings().stream().limit(20).toList())<p class="note">${warning}</p>@endfor
</section>
