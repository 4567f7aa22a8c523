@import dev.cordon.review.page.diff.Folder
@import dev.cordon.review.page.run.Diff
@import dev.cordon.review.page.text.Words
@param Diff diff
@param Folder folder
<ul>
  @for(var below : folder.folders())
    <li><details open="${diff.all().size() <= 60 || (below.count() > 60 && !below.folders().isEmpty())}"><summary><span class="what">${below.name()}</span><span class="quiet-text">${below.count()}</span></summary>@template.diff.folder(diff, below)</details></li>
  @endfor
  @for(var file : folder.files())
    <li><a href="${diff.link(file)}" title="${file.path()}"><abbr class="${file.change()}" title="${file.change()}">${Words.of(file.change()).substring(0, 1)}</abbr><span class="what">${file.name()}</span>@if(diff.finding(file).isPresent())<span class="flag" role="img" aria-label="Needs attention">@template.parts.icon("warn")</span>@endif</a></li>
  @endfor
</ul>
