@import dev.cordon.review.page.Frame
@import dev.cordon.review.page.text.Words
@param Frame frame
@param int status
@param String detail
!{var title = status == 404 ? "Not found" : status == 403 ? "Not allowed" : status == 410 ? "No longer stored" : status >= 500 ? "The server failed" : "That did not work";}
@template.layout(frame = frame, title = title, content = @`
  <div class="door">
    <h1>${title}</h1>
    <p role="alert">${Words.sentence(detail)}</p>
    <p><button type="button" class="scripted" data-do="back">Go back</button> <a class="button" href="/">Inbox</a></p>
  </div>
`)
