@import dev.cordon.review.page.status.Badge
@param Badge badge
<span class="badge ${badge.tone()}">@template.parts.icon(badge.tone().name())${badge.text()}</span>
