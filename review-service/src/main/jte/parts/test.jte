@import dev.cordon.review.page.status.Badge
@import dev.cordon.review.page.text.TerminalText
@import dev.cordon.schemas.avro.TestCase
@param TestCase test
@param Badge badge
<div class="moment padded">
  <p>@template.parts.badge(badge) <strong><bdi>${test.getName()}</bdi></strong> <bdi class="quiet-text">${test.getSuite()}</bdi></p>
  @if(!test.getMessage().isEmpty())<pre class="terminal" tabindex="0">
${TerminalText.of(test.getMessage())}</pre>@endif
</div>
