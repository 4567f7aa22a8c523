@import dev.cordon.review.page.Frame
@import gg.jte.Content
@param Frame frame
@param String title
@param Content content
<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="color-scheme" content="light dark">
  <title>${frame.waiting() > 0 ? "(" + frame.waiting() + ") " : ""}${title} · Cordon</title>
  <link rel="icon" href="${frame.asset("icon.svg")}">
  <link rel="stylesheet" href="${frame.asset("pages.css")}">
  <script src="${frame.asset("pages.js")}"></script>
</head>
<body data-version="${frame.version()}" data-csrf="${frame.csrf()}">
@template.parts.icons()
@if(frame.caller().isPresent())
  <a class="skip" href="#main">Skip to the content</a>
  <header class="top">
    <a class="brand" href="/"><img src="${frame.asset("icon.svg")}" alt="" width="24" height="24"><span>Cordon</span></a>
    <nav id="nav" aria-label="Main" data-live>
      <a href="/" aria-current="${frame.query().path().equals("/") || frame.isAt("/approvals") ? "page" : null}">Inbox @if(frame.waiting() > 0)<span class="count loud">${frame.waiting()}</span>@endif</a>
      <a href="/runs" aria-current="${frame.isAt("/runs") ? "page" : null}">Runs</a>
    </nav>
    <span id="offline" class="badge warn" role="status" hidden>Reconnecting</span>
    <button class="plain wide-only scripted" type="button" data-do="keys" aria-label="Keyboard shortcuts" title="Keyboard shortcuts">@template.parts.icon("keys")</button>
    <button class="plain scripted" type="button" data-do="theme" aria-label="Light or dark" title="Light or dark">@template.parts.icon("theme")</button>
    <span class="who wide-only">${frame.caller().get().name()}</span>
    @if(frame.singleSignOn())<a href="/token" title="A token for the command line">Token</a>@endif
    <form method="post" action="/logout"><input type="hidden" name="csrf" value="${frame.csrf()}"><button class="plain">Sign out</button></form>
  </header>
  <p id="newer" class="newer" role="alert" hidden>There is a newer round than the one that you were reading. <a href="${frame.query().path()}">Show it</a></p>
  <dialog id="keys" aria-labelledby="keys-title">
    <h2 id="keys-title">Keyboard shortcuts</h2>
    <dl class="facts">
      <dt><kbd>g</kbd> <kbd>i</kbd></dt><dd>Inbox</dd>
      <dt><kbd>g</kbd> <kbd>r</kbd></dt><dd>Runs</dd>
      <dt><kbd>j</kbd> <kbd>k</kbd></dt><dd>Next and previous row or file</dd>
      <dt><kbd>Enter</kbd></dt><dd>Open it</dd>
      <dt><kbd>[</kbd> <kbd>]</kbd></dt><dd>Previous and next tab</dd>
      <dt><kbd>/</kbd></dt><dd>Search or filter</dd>
      <dt><kbd>c</kbd></dt><dd>Write your answer</dd>
      <dt><kbd>?</kbd></dt><dd>This list</dd>
    </dl>
    <form method="dialog"><button>Close</button></form>
  </dialog>
@endif
<main id="main" data-live>
${content}
</main>
</body>
</html>
