@import dev.cordon.platform.identity.Right
@import dev.cordon.review.page.Frame
@import dev.cordon.review.page.run.ApprovalPage
@import dev.cordon.review.page.status.Badge
@import dev.cordon.review.page.status.Names
@import dev.cordon.review.page.text.Links
@import dev.cordon.review.page.text.Styled
@import dev.cordon.review.page.text.Words
@import dev.cordon.schemas.avro.ApprovalScope
@import java.util.Optional
@param Frame frame
@param ApprovalPage page
!{var run = page.run();}
!{var view = page.view();}
!{var suspects = Styled.suspects(view.summary());}
@template.layout(frame = frame, title = page.question(), content = @`
  <div class="narrow stack" data-live>
    <header class="heading">
      <p class="crumbs"><a href="${Links.run(run.id())}">${Names.title(run)}</a></p>
      <div class="titled"><h1>${page.question()}</h1>@template.parts.badge(Badge.of(page.approval()))</div>
      <p class="meta"><span class="code">${run.id().value()}</span><span>${Names.repo(run)}</span><span>asked @template.parts.time(view.requestedAt())</span>@if(page.approval().isPending())<span>lapses @template.parts.time(view.deadline())</span>@endif</p>
    </header>
    <section class="card padded" id="asked">
      <pre class="exact" id="summary">
${Styled.exact(view.summary())}</pre>
      @if(suspects > 0)
        <p class="notice warn">It holds ${Words.count(suspects, "character")} that ${suspects == 1 ? "is" : "are"} invisible or not ASCII, marked above.</p>
      @endif
      <dl class="facts">
        @for(var detail : page.details())
          <dt>${ApprovalPage.label(detail.getKey())}</dt><dd class="prose ${detail.getKey().equals("reason") ? "" : "code"}">${Styled.exact(detail.getValue())}</dd>
        @endfor
      </dl>
    </section>
    <section class="card padded" id="decision" aria-label="Decision">
      @if(!page.approval().isPending())
        @template.parts.settled(view)
      @elseif(!Right.review.allows(frame.caller().orElseThrow(), Optional.empty()))
        <p class="quiet-text">Only a reviewer can answer.</p>
      @else
        <form class="answer" method="post" action="${Links.approval(view.id())}">
          <input type="hidden" name="csrf" value="${frame.csrf()}">
          <input type="hidden" name="digest" value="${view.digest()}">
          <label>Reason <textarea id="comment-${view.id()}" name="comment" rows="2" maxlength="16000" placeholder="If you reject it, the agent is told this."></textarea></label>
          @if(view.cannotApprove().isPresent())<p class="quiet-text">You cannot approve: ${view.cannotApprove().get()}</p>@endif
          <div class="buttons">
            @for(var scope : view.scopes())
              <button class="${scope == view.scopes().get(0) ? "primary" : null}" name="decision" value="approve:${scope}" disabled="${view.cannotApprove().isPresent()}">${scope == ApprovalScope.run ? "Approve for this run" : "Approve once"}</button>
            @endfor
            @if(view.scopes().isEmpty())<button class="primary" name="decision" value="approve" disabled="${view.cannotApprove().isPresent()}">Approve</button>@endif
            <button class="danger" name="decision" value="reject">Reject</button>
          </div>
        </form>
      @endif
    </section>
    <section class="card" id="led" data-live>
      <h2>What led to it</h2>
      @if(run.task().getPrompt().isPresent())
        <div class="padded"><h3>The task</h3><p class="prose bounded" tabindex="0">${Styled.lines(run.task().getPrompt().get())}</p></div>
      @endif
      @if(page.said().isPresent())
        <div class="padded claim"><h3>The agent last said <span class="tag">not verified</span></h3><p class="prose bounded" tabindex="0">${Styled.lines(page.said().get())}</p></div>
      @endif
      @for(var command : page.before())
        @template.parts.commandRow(run, command)
      @endfor
      @if(page.before().isEmpty())<p class="note">No command came before it.</p>@endif
    </section>
  </div>
`)
