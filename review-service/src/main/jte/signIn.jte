@import dev.cordon.review.page.Frame
@import dev.cordon.review.page.text.Links
@import dev.cordon.review.page.text.Words
@param Frame frame
@param String next
@param String problem
@template.layout(frame = frame, title = "Sign in", content = @`
  <div class="door">
    <img src="${frame.asset("icon.svg")}" alt="" width="48" height="48">
    <h1>Sign in to Cordon</h1>
    @if(frame.singleSignOn())<a class="button primary" href="/login/oidc?next=${Links.encode(next)}">Continue with single sign-on</a>@endif
    <form class="card padded" id="sign-in" method="post" action="/login">
      @if(!problem.isEmpty())<p class="notice bad" role="alert">${Words.sentence(problem)}</p>@endif
      <input type="hidden" name="next" value="${next}">
      <input type="hidden" name="code">
      <label id="by-token">Token <input type="password" name="token" autocomplete="current-password" required autofocus></label>
      <p id="by-link" hidden>This link signs you in as the holder of the token that made it.</p>
      <button class="${frame.singleSignOn() ? "" : "primary"}">Sign in</button>
    </form>
    <p class="quiet-text"><code>cordon web</code> prints a link that signs you in. On a team's server, ask an admin for a token.</p>
  </div>
`)
