// A search box for other sites: <script src="https://search.example.org/widget.js" async></script>
// Optional attributes: data-site, data-placeholder, data-button and data-target.
// It lives in a shadow root and styles itself through the DOM, so it needs nothing of the page's
// styles or of its content security policy. The file is ASCII, as the page may be in any charset.
{
  const script = document.currentScript
  const isChinese = /^zh/i.test(document.documentElement.lang || navigator.language)
  const search = isChinese ? '\u641c\u7d22' : 'Search'
  const { site, placeholder = '', button = search, target = '' } = script.dataset

  const create = (tag, properties, style = '') => {
    const element = Object.assign(document.createElement(tag), properties)
    element.style.cssText = style
    return element
  }

  const form = create(
    'form',
    { action: new URL('/s', script.src), acceptCharset: 'utf-8', role: 'search', target },
    'display:flex;max-width:28em;height:2.5em;margin:0',
  )
  form.append(
    create(
      'input',
      { name: 'wd', type: 'search', required: true, placeholder, ariaLabel: placeholder || search },
      'flex:1;min-width:0;padding:0 .75em;font:inherit;border:1px solid #8d94a5;border-right:0;border-radius:.6em 0 0 .6em;appearance:none',
    ),
    create(
      'button',
      { textContent: button },
      'padding:0 1.2em;font:inherit;color:#fff;background:#3b4fc4;border:0;border-radius:0 .6em .6em 0;cursor:pointer',
    ),
  )
  if (site) form.append(create('input', { type: 'hidden', name: 'site', value: site }))

  const host = create('div', { className: 'lanshan-search' })
  host.attachShadow({ mode: 'open' }).append(form)
  script.after(host)
}
