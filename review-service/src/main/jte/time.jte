@import dev.cordon.review.page.text.Words
@param java.time.Instant at
<time datetime="${at.toString()}">${Words.time(at)}</time>
