@import dev.cordon.review.page.Frame
@import dev.cordon.review.page.run.Packages
@import dev.cordon.review.page.run.RunPage
@import dev.cordon.review.page.text.Words
@import java.util.Optional
@param Frame frame
@param RunPage page
@param Packages part
@template.run.shell(frame = frame, page = page, content = @`
  @if(part.isEmpty())
    @template.parts.empty("No packages", "The run fetched no package, and changed no lockfile.")
  @endif
  @if(!part.scripts().isEmpty())
    <section class="card" id="scripts">
      <h2>Install scripts that ran <span class="count">${Words.number(part.scripts().size())}</span></h2>
      <div class="scrolls" tabindex="0"><table class="data">
        <thead><tr><th>Package</th><th>Script</th><th>What ran</th><th>Command</th></tr></thead>
        <tbody>
          @for(var script : part.scripts().stream().limit(200).toList())
            <tr><td><strong>${script.getName()}</strong> ${script.getVersion().orElse("")}</td><td>${script.getScript()}</td><td><code>${script.getText()}</code></td><td>@template.parts.commandLink(page.run(), Optional.of(script.getCommand()))</td></tr>
          @endfor
        </tbody>
      </table></div>
    </section>
  @endif
  @if(!part.lockfiles().isEmpty())
    <section class="card" id="lockfiles">
      <h2>Changes to lockfiles <span class="count">${Words.number(part.lockfiles().size())}</span></h2>
      @for(var change : part.lockfiles().stream().limit(200).toList())
        <div class="moment padded">
          <p><strong class="code">${change.getPath()}</strong> @if(change.getCommand().isPresent())by @template.parts.commandLink(page.run(), change.getCommand())@endif</p>
          <ul class="chips">
            @for(var name : change.getAdded())<li><code class="plus">+ ${name}</code></li>@endfor
            @for(var name : change.getRemoved())<li><code class="minus">− ${name}</code></li>@endfor
            @if(change.getUnlisted() > 0)<li class="quiet-text">and ${Words.number(change.getUnlisted())} more</li>@endif
          </ul>
        </div>
      @endfor
    </section>
  @endif
  @if(part.fetched().total() > 0)
    <section class="card" id="fetched">
      <h2>Fetched <span class="count">${Words.number(part.fetched().total())}</span></h2>
      <div class="scrolls" tabindex="0"><table class="data">
        <thead><tr><th>Package</th><th>Notes</th><th>Registry</th><th>SHA-256</th><th>Command</th></tr></thead>
        <tbody>
          @for(var install : part.fetched().items())
            !{var file = install.getDownload();}
            <tr>
              <td><strong>${file.getName()}</strong> ${file.getVersion()}</td>
              <td>@if(!file.getLocked())<span class="tag warn">in no lockfile</span> @endif@if(!file.getScripts().isEmpty())<span class="tag warn">install scripts</span> @endif@if(!install.getApprovedBy().isEmpty())<span class="tag">approved by ${String.join(", ", install.getApprovedBy())}</span>@endif</td>
              <td>${file.getManager()} <span class="quiet-text">${install.getRegistry()}</span></td>
              <td class="code" title="${install.getDigest()}">${Words.brief(install.getDigest())}</td>
              <td>@template.parts.commandLink(page.run(), install.getCommand())</td>
            </tr>
          @endfor
        </tbody>
      </table></div>
    </section>
    @template.parts.pager(part.fetched(), page.query(), "fetched")
  @endif
`)
