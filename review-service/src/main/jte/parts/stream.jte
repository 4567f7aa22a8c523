@import dev.cordon.review.page.run.CommandPage
@import dev.cordon.review.page.text.TerminalText
@import dev.cordon.review.page.text.Words
@param String id
@param String name
@param String text
@param long bytes
@if(bytes > 0)
  <div id="${id}">
    <h3>${name}@if(bytes > CommandPage.SHOWN_BYTES) <span class="tag">the last ${Words.size(CommandPage.SHOWN_BYTES)} of ${Words.size(bytes)}</span>@endif</h3>
    <pre class="terminal" id="${id}-text" tabindex="0">
${TerminalText.of(text)}</pre>
  </div>
@endif
