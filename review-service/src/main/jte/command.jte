@import dev.cordon.review.page.Frame
@import dev.cordon.review.page.run.CommandPage
@import dev.cordon.review.page.status.Badge
@import dev.cordon.review.page.status.Names
@import dev.cordon.review.page.text.Links
@import dev.cordon.review.page.text.Styled
@import dev.cordon.review.page.text.Words
@import dev.cordon.schemas.avro.CommandKind
@param Frame frame
@param CommandPage page
!{var run = page.run();}
!{var command = page.command();}
!{var link = Links.command(run.id(), command.id());}
!{var output = page.output();}
@template.layout(frame = frame, title = Names.command(run, command.id()), content = @`
  <div class="narrow stack" data-live>
    <header class="heading">
      <p class="crumbs"><a href="${Links.run(run.id())}">${Names.title(run)}</a> / <a href="${Links.moment(run.id(), command.seq())}">Timeline</a></p>
      <div class="titled"><h1>Command ${command.id()}</h1>@template.parts.badge(Badge.of(command))</div>
    </header>
    <div class="card" data-live>
      <div class="padded" data-part data-live>
        <pre class="exact" id="text-${command.seq()}">
${Styled.exact(command.request().getText())}</pre>
        <p class="meta" id="meta-${command.seq()}">
          <span class="code">${command.request().getCwd()}</span>
          @if(command.action().decision().isPresent())<span>rule <code>${command.action().decision().get().getRule()}</code></span>@endif
          @if(command.action().approval().isPresent())<a href="${Links.approval(command.action().approval().get())}">Its approval</a>@endif
          <a href="${link}">Link</a>
          @if(output.stdoutBytes() + output.stderrBytes() > 0)<a href="${link}/output">Download the output</a>@endif
        </p>
        @if(command.reason().isPresent())<p class="notice prose ${Badge.of(command).tone()}">${Styled.lines(command.reason().get())}</p>@endif
        @if(command.request().getKind() == CommandKind.agent)
          <p>What it printed is the <a href="${Links.run(run.id())}?tab=transcript">transcript</a>.</p>
        @else
          @template.parts.stream("out-" + command.seq(), "Standard output", output.stdout(), output.stdoutBytes())
        @endif
        @template.parts.stream("err-" + command.seq(), "Standard error", output.stderr(), output.stderrBytes())
        @if(output.stdoutBytes() + output.stderrBytes() == 0 && command.start().isPresent())<p class="quiet-text">No output${command.isOpen() ? " yet" : ""}.</p>@endif
        @if(!page.actions().isEmpty())
          <h3>Held or refused while it ran</h3>
          <ul class="plain-list">@for(var action : page.actions())<li>@template.parts.badge(Badge.of(action)) <code>${Words.opening(Names.action(action), 300)}</code></li>@endfor</ul>
        @endif
        @if(!page.written().isEmpty())
          <h3>Files written</h3>
          <ul class="chips">@for(var file : page.written())<li><code>${file.getPath()}</code></li>@endfor</ul>
        @endif
        @if(page.programs().total() > 0)
          <details id="programs-${command.seq()}" open="${page.programs().number() > 1}">
            <summary>${Words.count(page.programs().total(), "program")} started</summary>
            <ul class="plain-list">@for(var program : page.programs().items())<li><code>${Words.opening(Names.program(program), 300)}</code></li>@endfor</ul>
            @template.parts.pager(page.programs(), frame.query())
          </details>
        @endif
      </div>
    </div>
  </div>
`)
