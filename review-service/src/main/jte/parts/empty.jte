@param String title
@param String text
<div class="card empty"><h2>${title}</h2><p>${text}</p></div>
