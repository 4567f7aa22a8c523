@import dev.cordon.review.page.Frame
@import dev.cordon.review.page.diff.Highlighter
@import dev.cordon.review.page.run.RunPage
@import dev.cordon.review.page.text.Words
@param Frame frame
@param RunPage page
@param String part
!{var run = page.run();}
@template.run.shell(frame = frame, page = page, content = @`
  @if(run.admission().isEmpty())
    @template.parts.empty("No policy", "The run has not been admitted under one.")
  @else
    <div class="columns">
      <section class="card">
        <h2>${run.admission().get().getPolicyName().map("Policy "::concat).orElse("An inline policy")}, as pinned <span class="aside code" title="${run.admission().get().getPolicy().getDigest()}">${Words.brief(run.admission().get().getPolicy().getDigest())}</span></h2>
        <pre class="source padded">
${Highlighter.whole("policy.yaml", part)}</pre>
      </section>
      @if(run.lastSandbox().isPresent())
        <section class="card">
          <h2>Enforced by ${run.lastSandbox().get().getRuntime()}</h2>
          <dl class="facts padded">
            @for(var guard : new java.util.TreeMap<>(run.lastSandbox().get().getEnforced()).entrySet())<dt>${Words.heading(guard.getKey())}</dt><dd>${guard.getValue()}</dd>@endfor
          </dl>
        </section>
      @endif
    </div>
  @endif
`)
