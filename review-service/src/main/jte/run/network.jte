@import dev.cordon.review.page.Frame
@import dev.cordon.review.page.run.Network
@import dev.cordon.review.page.run.RunPage
@import dev.cordon.review.page.status.Badge
@import dev.cordon.review.page.text.Words
@param Frame frame
@param RunPage page
@param Network part
!{var query = page.query();}
@template.run.shell(frame = frame, page = page, content = @`
  @if(part.hosts().isEmpty())
    @template.parts.empty("No connections", "Nothing in the sandbox asked the proxy for a connection.")
  @else
    <section class="card" id="hosts">
      <h2>${part.hosts().size() == Network.MOST ? "The first hosts" : "Hosts"} <span class="count">${part.hosts().size()}</span></h2>
      <div class="scrolls" tabindex="0"><table class="data">
        <thead><tr><th>Host</th><th>Let through</th><th>Refused</th><th>Sent</th><th>Received</th></tr></thead>
        <tbody>
          @for(var host : part.hosts())
            <tr><td><a class="code" data-stop href="${query.without("page").with("host", host.name()).link("connections")}">${host.name()}</a></td><td>${Words.number(host.allowed())}</td><td class="${host.refused() > 0 ? "minus" : null}">${Words.number(host.refused())}</td><td>${Words.size(host.sent())}</td><td>${Words.size(host.received())}</td></tr>
          @endfor
        </tbody>
      </table></div>
    </section>
  @endif
  @if(!part.secrets().isEmpty())
    <section class="card" id="secrets">
      <h2>Secrets used</h2>
      <div class="scrolls" tabindex="0"><table class="data">
        <thead><tr><th>Secret</th><th>How</th><th>Command</th></tr></thead>
        <tbody>
          @for(var use : part.secrets())
            <tr><td class="code">${use.getName()}</td><td>${use.getHost().map("Sent by the proxy to "::concat).orElse("Given to the command")}</td><td>@template.parts.commandLink(page.run(), use.getCommand())</td></tr>
          @endfor
        </tbody>
      </table></div>
    </section>
  @endif
  @if(!part.hosts().isEmpty())
    <section class="card" id="connections">
      <h2>Connections <span class="count">${Words.number(part.connections().total())}</span>@if(!query.is("host", "")) <a class="aside" href="${query.without("host", "page").link("connections")}">Of every host</a>@endif</h2>
      <div class="scrolls" tabindex="0"><table class="data">
        <thead><tr><th>Time</th><th>Result</th><th>To</th><th>Rule</th><th>Command</th></tr></thead>
        <tbody>
          @for(var each : part.connections().items())
            <tr>
              <td>@template.parts.clock(each.getAt())</td>
              <td>@template.parts.badge(each.getAllowed() ? new Badge(each.getStatus().map(Object::toString).orElse("Allowed"), Badge.Tone.quiet) : new Badge("Refused", Badge.Tone.bad))</td>
              <td><span class="code">${each.getMethod().orElse("")} ${each.getHost()}:${each.getPort()}${each.getPath().orElse("")}</span>@if(each.getProblem().isPresent())<p class="quiet-text small">${each.getProblem().get()}</p>@endif</td>
              <td>${each.getRule()}</td>
              <td>@template.parts.commandLink(page.run(), each.getCommand())</td>
            </tr>
          @endfor
        </tbody>
      </table></div>
    </section>
    @template.parts.pager(part.connections(), query, "connections")
  @endif
`)
