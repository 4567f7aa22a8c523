@import dev.cordon.review.page.Frame
@import dev.cordon.review.page.run.RunPage
@import dev.cordon.review.page.status.Badge
@import dev.cordon.review.page.text.Links
@import dev.cordon.review.page.text.Words
@param Frame frame
@param RunPage page
@template.run.shell(frame = frame, page = page, content = @`
  @if(!page.checks().isEmpty())
    <section class="card" id="checks" data-live>
      <h2>Checks</h2>
      @for(var check : page.checks())
        @template.parts.commandRow(page.run(), check)
      @endfor
    </section>
  @endif
  @if(page.tests().isEmpty())
    @template.parts.empty("No test report", "Cordon reads JUnit XML among the artifacts, and TAP that a check prints.")
  @else
    !{var tests = page.tests().get();}
    <div class="toolbar" id="totals"><h2>Test reports</h2>@template.parts.badge(Badge.of(tests))</div>
    @for(var report : tests.getReports())
      <section class="card">
        <h2>@if(report.getPath().isPresent())<a class="code" href="${Links.artifact(page.run().id(), page.round().number(), report.getPath().get())}">${report.getPath().get()}</a>@endif @template.parts.commandLink(page.run(), report.getCommand()) <span class="aside">${report.getPassed()} passed, ${report.getFailed()} failed, ${report.getSkipped()} skipped</span></h2>
        @if(report.getProblem().isPresent())<p class="note">@template.parts.badge(new Badge("Unreadable", Badge.Tone.bad)) ${report.getProblem().get()}</p>@endif
        @for(var test : report.getFailures())@template.parts.test(test, new Badge("Failed", Badge.Tone.bad))@endfor
        @for(var test : report.getSkips())@template.parts.test(test, new Badge("Skipped", Badge.Tone.warn))@endfor
      </section>
    @endfor
    <p class="quiet-text">The code under test wrote these reports.@if(tests.getReportsLeftOut() > 0) The totals count ${Words.count(tests.getReportsLeftOut(), "more report")}.@endif</p>
  @endif
`)
