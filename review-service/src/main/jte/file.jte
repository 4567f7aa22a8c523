@import dev.cordon.review.page.Frame
@import dev.cordon.review.page.diff.Hunks
@import dev.cordon.review.page.diff.PatchFile
@import dev.cordon.review.page.run.RunPage
@import dev.cordon.review.page.status.Names
@param Frame frame
@param RunPage page
@param PatchFile file
@param Hunks hunks
@template.layout(frame = frame, title = file.name(), content = @`
  <div class="stack">
    <header class="heading">
      <p class="crumbs"><a href="${page.at(RunPage.Tab.review).link()}">${Names.title(page.run())}</a></p>
      <h1 class="code">${file.path()}</h1>
    </header>
    <div class="card">@template.diff.lines(page, file, hunks)</div>
  </div>
`)
