import { createSocket } from 'node:dgram'
import { once } from 'node:events'
import { createServer } from 'node:net'
import { afterAll, expect, test } from 'vitest'
import { NoBrowserError, Renderer } from './render.ts'

const renderer = new Renderer()
afterAll(() => renderer.close())

const SHOP = 'http://app.test/shop/'
const shell = (script, url = SHOP) => ({
  url,
  bytes: Buffer.from(
    `<title>商店</title><noscript>Enable JavaScript</noscript><div id="app"></div>${script}`,
  ),
})
const reply = (type, body) => ({ status: 200, headers: { 'content-type': type }, body: Buffer.from(body) })
const refuse = () => Promise.reject(new Error('refused'))

test('text and links that scripts fetch are read, and only scripts and data are fetched', async () => {
  const asked = []
  const page = await renderer.render(
    shell('<img src="a.png"><script src="app.js"></script>'),
    async (url, { headers }) => {
      asked.push(url)
      expect(headers['user-agent']).toBeUndefined()
      return url.endsWith('.js')
        ? reply(
            'text/javascript',
            `fetch('/items').then((r) => r.text()).then((html) => { app.innerHTML = html })`,
          )
        : reply('text/html', '<p>今天的新书已经上架，欢迎读者前来借阅。</p><a href="books/1">第一本</a>')
    },
  )
  expect(asked).toEqual([`${SHOP}app.js`, 'http://app.test/items'])
  expect(page.text).toContain('今天的新书已经上架')
  expect(page.aside).not.toContain('Enable')
  expect(page.links).toMatchObject([{ url: `${SHOP}books/1`, text: '第一本' }])
})

test('text that arrives after a timer, in a shadow root, is read', async () => {
  const script = `setTimeout(() => { app.attachShadow({ mode: 'open' }).innerHTML = '<p>Late words</p>' }, 1000)`
  expect((await renderer.render(shell(`<script>${script}</script>`), refuse)).text).toBe('Late words')
})

test('a script that leaves the page counts as a refresh', async () => {
  const page = await renderer.render(shell('<script>location.href = "/new/"</script>'), refuse)
  expect(page.refresh).toBe('http://app.test/new/')
})

test('a script cannot read the answer of another origin that has not allowed it', async () => {
  const script = `fetch('http://other.test/').then((r) => r.text(), () => 'withheld').then((t) => { app.textContent = t })`
  const page = await renderer.render(shell(`<script>${script}</script>`), async () =>
    reply('text/plain', 'secret'),
  )
  expect(page.text).toBe('withheld')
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
  const markup = `<link rel="preconnect" href="http://${host}"><iframe src="http://${host}/frame"></iframe><script>
    const socket = new WebSocket('ws://${host}/')
    navigator.sendBeacon('http://${host}/beacon')
    new Worker(URL.createObjectURL(new Blob(['fetch("http://${host}/worker")'])))
    const peer = new RTCPeerConnection({ iceServers: [{ urls: 'stun:127.0.0.1:${udp.address().port}' }] })
    peer.createDataChannel('data')
    peer.setLocalDescription()
    socket.onclose = () => fetch('/redirect').catch(() => { app.textContent = 'All were tried' })
  </script>`
  const page = await renderer.render(shell(markup, `http://${host}/`), async (url) =>
    url.endsWith('/redirect')
      ? refuse()
      : { status: 302, headers: { location: '/next' }, body: Buffer.from('') },
  )
  tcp.close()
  udp.close()
  expect(page.text).toBe('All were tried')
  expect(contacts).toBe(0)
})

test('a script that never ends is stopped, and the next page waits for its place and is rendered', async () => {
  const single = new Renderer({ pages: 1, seconds: 2 })
  const order = []
  const endless = single
    .render(shell('<script>for (;;);</script>'), refuse)
    .catch((error) => order.push(error.reason))
  const next = single
    .render(shell('<script>app.textContent = "fine"</script>'), refuse)
    .then((page) => order.push(page.text))
  await Promise.all([endless, next]).finally(() => single.close())
  expect(order).toEqual(['timeout', 'fine'])
})

test('without a browser the error gives the command that installs one', async () => {
  const error = await new Renderer({ executablePath: '/no/such/browser' })
    .render(shell(''), refuse)
    .catch((e) => e)
  expect(error).toBeInstanceOf(NoBrowserError)
  expect(error.message).toMatch(/npx playwright-core@[\d.]+ install/)
})
