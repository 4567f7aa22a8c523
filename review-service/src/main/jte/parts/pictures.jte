@import dev.cordon.review.page.run.RunPage
@import dev.cordon.schemas.avro.Artifact
@import java.util.List
@param RunPage page
@param List<Artifact> pictures
<div class="pictures thumbs padded">
  @for(var picture : pictures)
    <figure><a href="${page.link(picture)}"><img loading="lazy" src="${page.link(picture)}" alt="${page.caption(picture)}"></a><figcaption>${page.caption(picture)}</figcaption></figure>
  @endfor
</div>
