import { createSocket } from 'node:dgram'
import { once } from 'node:events'
import { createServer } from 'node:net'
import { afterAll, expect, test } from 'vitest'
import { serveSite } from '../../test/harness/site.ts'
import { Fetcher } from './fetcher.ts'
import { NoBrowserError, Renderer } from './render.ts'

const renderer = new Renderer()
const resolve = async () => [{ address: '127.0.0.1', family: 4 }]
const fetcher = new Fetcher({ userAgent: () => 'Lanshan', silenceMs: 60_000, resolve })
afterAll(() => Promise.all([renderer.close(), fetcher.close()]))

const PARAGRAPH = '今天的新书已经上架，欢迎读者前来借阅。'

/** Renders an empty shell with this markup, as a page of the site. Only the `trusted` sites may be private. */
async function render(markup, { site = undefined, trusted = [], by = renderer } = {}) {
  const { url } = site ?? (await serveSite({}))
  const bytes = Buffer.from(
    `<title>商店</title><noscript>Enable JavaScript</noscript><div id="app"></div>${markup}`,
  )
  return by.render({ url, bytes }, async (address, request) => {
    const isTrusted = [{ url }, ...trusted].some((site) => address.startsWith(site.url))
    const { status, headers, bytes } = await fetcher.fetch({
      ...request,
      url: address,
      trusted: isTrusted,
      maxBytes: () => 1e6,
    })
    return { status, headers, body: bytes }
  })
}

/** A script that shows how a request ended, beside enough text for the page to count as filled. */
const report = (request) =>
  `<script>${request}.then((r) => r.text(), () => 'withheld').then((t) => { app.innerHTML = '<p>${PARAGRAPH}<p>' + t })</script>`

test('text and links that scripts fetch are read, and only scripts and data are fetched', async () => {
  const agents = []
  const site = await serveSite({
    '/app.js': `fetch('/', { method: 'DELETE' }).catch(() => fetch('/items')).then((r) => r.text()).then((html) => { app.innerHTML = html })`,
    '/items': (request, response) => {
      agents.push(request.headers['user-agent'])
      response.end(`<p>${PARAGRAPH}</p><a href="books/1">第一本</a>`)
    },
  })
  const page = await render('<img src="a.png"><script src="app.js"></script>', { site })
  expect(site.requests).toEqual(['/app.js', '/items'])
  expect(agents).toEqual(['Lanshan'])
  expect(page.text).toContain(PARAGRAPH)
  expect(page.aside).not.toContain('Enable')
  expect(page.links).toMatchObject([{ url: `${site.url}books/1`, text: '第一本' }])
})

test('text that arrives after a timer, in a shadow root, is read', async () => {
  const script = `setTimeout(() => { app.attachShadow({ mode: 'open' }).innerHTML = '<p>${PARAGRAPH}</p>' }, 600)`
  expect((await render(`<script>${script}</script>`)).text).toBe(PARAGRAPH)
})

test('a script that leaves the page counts as a refresh', async () => {
  const site = await serveSite({})
  expect((await render('<script>location.href = "/new/"</script>', { site })).refresh).toBe(`${site.url}new/`)
})

test('a script cannot read the answer of another origin that has not allowed it', async () => {
  const other = await serveSite({ '/': 'secret' })
  expect((await render(report(`fetch('${other.url}')`), { trusted: [other] })).text).toBe(
    `${PARAGRAPH}\nwithheld`,
  )
  expect(other.requests).toEqual(['/'])
})

test('a script cannot reach a name that resolves to a private address', async () => {
  const inner = await serveSite({ '/': 'secret' })
  const request = `fetch('${inner.url.replace('127.0.0.1', 'intranet.test')}', { mode: 'no-cors' })`
  expect((await render(report(request))).text).toBe(`${PARAGRAPH}\nwithheld`)
  expect(inner.requests).toEqual([])
})

test('the browser opens no connection of its own', async () => {
  let contacts = 0
  const tcp = createServer((socket) => {
    contacts++
    socket.destroy()
  }).listen(0, '127.0.0.1')
  const udp = createSocket('udp4', () => contacts++).bind(0, '127.0.0.1')
  await Promise.all([once(tcp, 'listening'), once(udp, 'listening')])
  const host = `127.0.0.1:${tcp.address().port}`
  const site = await serveSite({
    '/redirect': (_, response) => response.writeHead(302, { location: `http://${host}/` }).end(),
  })
  const markup = `<link rel="preconnect" href="http://${host}"><iframe src="http://${host}/frame"></iframe><script>
    const socket = new WebSocket('ws://${host}/')
    navigator.sendBeacon('http://${host}/beacon')
    new Worker(URL.createObjectURL(new Blob(['fetch("http://${host}/worker")'])))
    const peer = new RTCPeerConnection({ iceServers: [{ urls: 'stun:127.0.0.1:${udp.address().port}' }] })
    peer.createDataChannel('data')
    peer.setLocalDescription()
    socket.onclose = () => fetch('/redirect').finally(() => { app.textContent = '${PARAGRAPH}' })
  </script>`
  const page = await render(markup, { site })
  tcp.close()
  udp.close()
  expect(page.text).toBe(PARAGRAPH)
  expect(contacts).toBe(0)
})

test('a script that never ends is stopped, and the next page waits for its place and is rendered', async () => {
  const by = new Renderer({ pages: 1, seconds: 5 })
  const site = await serveSite({})
  const order = []
  const endless = render('<script>for (;;);</script>', { site, by }).catch((error) =>
    order.push(error.reason),
  )
  const next = render(`<script>app.textContent = '${PARAGRAPH}'</script>`, { site, by }).then((page) =>
    order.push(page.text),
  )
  await Promise.all([endless, next]).finally(() => by.close())
  expect(order).toEqual(['timeout', PARAGRAPH])
})

test('without a browser the error gives the command that installs one', async () => {
  const error = await render('', { by: new Renderer({ executablePath: '/no/such/browser' }) }).catch((e) => e)
  expect(error).toBeInstanceOf(NoBrowserError)
  expect(error.message).toMatch(/npx playwright-core@[\d.]+ install/)
})
