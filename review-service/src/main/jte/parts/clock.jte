@import java.time.Instant
@param Instant at
<time class="clock" datetime="${at.toString()}">${at.toString().substring(11, 19)}</time>
