@import dev.cordon.review.page.text.Styled
@import dev.cordon.schemas.avro.Claim
@param Claim claim
<section class="card claim" id="claim">
  <h2>What the agent says <span class="tag aside">its own claim, not verified</span></h2>
  <div class="padded">
    <p class="prose bounded" tabindex="0">${Styled.lines(claim.getSummary())}</p>
    @if(!claim.getStillFailing().isEmpty() || !claim.getNotVerified().isEmpty())
      <dl class="facts">
        @if(!claim.getStillFailing().isEmpty())<dt>Still failing</dt><dd class="prose">${Styled.lines(String.join("\n", claim.getStillFailing()))}</dd>@endif
        @if(!claim.getNotVerified().isEmpty())<dt>Did not verify</dt><dd class="prose">${Styled.lines(String.join("\n", claim.getNotVerified()))}</dd>@endif
      </dl>
    @endif
  </div>
</section>
