// A dev server for the browser's tests. It shows the checkout's greeting.txt, and a form.
const {createServer} = require('node:http')
const {readFileSync} = require('node:fs')

/** @type {(title: string, body: string) => string} */
const page = (title, body) =>
  `<!doctype html><meta charset="utf-8"><title>${title}</title><link rel="icon" href="data:,">
  <body style="margin: 0; padding: 24px; font: 20px sans-serif; background: rgb(200, 230, 255)">${body}`

const form = `<form method="post" action="/enter">
  <label>Name <input name="name" value="nobody"></label>
  <label>Password <input name="password" type="password"></label>
  <select name="size"><option>Small<option>Large</select> <button>Enter</button></form>
  <button id="ask" onclick="this.textContent = confirm('Sure?') && event.isTrusted">Ask</button>
  <div style="height: 2000px"></div>`

createServer(async (request, response) => {
  let body = ''
  for await (const piece of request) body += piece
  const sent = new URLSearchParams(body)
  const pages = new Map([
    ['/', () => page('Shop', `<h1>${readFileSync('greeting.txt')}</h1>${form}`)],
    ['/enter', () => page('Inside', `<p>${sent.get('name')}, ${sent.get('size')}, ${sent.get('password')?.length}</p>`)],
    ['/secret', () => page('Secret', `<p>It is ${process.env.SHOP_KEY}</p>`)],
  ])
  const found = pages.get(new URL(request.url ?? '', 'http://localhost').pathname)
  response.writeHead(found ? 200 : 404, {'Content-Type': 'text/html'}).end(found?.() ?? page('Lost', 'No such page'))
}).listen(3000, '127.0.0.1')
