@import dev.cordon.platform.identity.Caller
@import dev.cordon.platform.identity.Role
@import dev.cordon.review.page.Frame
@param Frame frame
@param String url
@param String expiry
@param String secret
!{Caller holder = frame.caller().orElseThrow();}
@template.layout(frame = frame, title = "Token", content = @`
  <div class="door">
    <h1>A token for the command line</h1>
    <form class="card padded" method="post" action="/token">
      <dl class="facts">
        <dt>Name</dt><dd>${holder.name()}</dd>
        <dt>Roles</dt><dd>${String.join(", ", holder.roles().stream().sorted().map(Role::name).toList())}</dd>
        @if(!holder.groups().isEmpty())<dt>Groups</dt><dd>${String.join(", ", holder.groups())}</dd>@endif
        <dt>Expires</dt><dd>${expiry}</dd>
      </dl>
      @if(secret.isEmpty())
        <input type="hidden" name="csrf" value="${frame.csrf()}">
        <button class="primary">Make a token</button>
      @else
        <label>Your token, shown only now <input id="token" value="${secret}" readonly autocomplete="off" autofocus></label>
      @endif
    </form>
    <p class="quiet-text">Run <code>cordon login ${url}</code> and paste it there.</p>
  </div>
`)
