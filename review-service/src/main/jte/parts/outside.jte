@import dev.cordon.review.page.text.Links
@param String url
@param String text
@if(Links.outside(url).isPresent())<a href="${url}" rel="noreferrer">${text}</a>@else${text}@endif
