@import dev.cordon.review.page.text.Words
@param long added
@param long removed
<span class="size"><span class="plus">+${Words.number(added)}</span> <span class="minus">−${Words.number(removed)}</span></span>
