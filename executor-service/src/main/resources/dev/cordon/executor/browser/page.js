// @ts-check
// Runs in the page, for Tab.java. The page can change what it answers, so nothing rests on that.
({
  /** @param {Element} element */
  shows(element) {
    const box = element.getBoundingClientRect()
    return box.width > 0 && box.height > 0 && getComputedStyle(element).visibility === 'visible'
  },

  /** @param {string} selector */
  first(selector) {
    return [...document.querySelectorAll(selector)].find(this.shows)
  },

  describe() {
    const [entry] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'))
    return {
      url: location.href.slice(0, 8192),
      title: document.title.slice(0, 1000),
      status: entry?.responseStatus ?? 0,
      width: innerWidth,
      height: innerHeight,
      scroll_y: Math.round(scrollY),
      page_height: document.documentElement?.scrollHeight ?? 0,
    }
  },

  /**
   * Brings an element into view and gives its middle, or says what is in the way.
   * @param {string} selector
   */
  locate(selector) {
    const element = this.first(selector)
    if (!element) return {missing: 'no element that shows matches the selector'}
    if (element.matches(':disabled')) return {missing: 'the element is disabled'}
    element.scrollIntoView({block: 'center', inline: 'center', behavior: 'instant'})
    const box = [...element.getClientRects()].find(each => each.width * each.height > 0) ?? element.getBoundingClientRect()
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2]
    const top = document.elementFromPoint(x, y)
    return top && (element.contains(top) || top.closest('label')?.control === element)
      ? {x, y}
      : {missing: `the element is behind ${top ? this.nameOf(top) : 'the edge of the page'}`}
  },

  /**
   * Makes an element ready to have its text replaced, or checks the one that has the focus.
   * @param {string} selector
   */
  focus(selector) {
    let element = selector ? this.first(selector) : document.activeElement
    if (!element) return {missing: 'no element that shows matches the selector'}
    if (selector && element instanceof HTMLElement) element.focus()
    while (element.shadowRoot?.activeElement) element = element.shadowRoot.activeElement
    if (element.matches('select:enabled')) return {list: true}
    if (!element.matches(':read-write, iframe')) {
      return {missing: selector ? 'the element takes no text' : 'nothing that takes text has the focus'}
    }
    if (selector && (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)) element.select()
    else if (selector) getSelection()?.selectAllChildren(element)
    return {}
  },

  /** @param {string} text */
  choose(text) {
    const list = /** @type {HTMLSelectElement} */ (document.activeElement)
    const option = [...list.options].find(each => each.label === text || each.value === text)
    if (!option) return {missing: 'the list has no option with that label or value'}
    option.selected = true
    for (const kind of ['input', 'change']) list.dispatchEvent(new Event(kind, {bubbles: true}))
    return {}
  },

  /** @param {string} selector */
  read(selector) {
    const root = selector ? this.first(selector) : (document.body ?? document.documentElement)
    if (!root) return {missing: 'no element that shows matches the selector'}
    const kinds = 'a[href], button, input, select, textarea, summary, [role=button], [role=link], [role=tab], [contenteditable]'
    const controls = [...root.querySelectorAll(kinds)].filter(this.shows)
    return {
      text: (root instanceof HTMLElement ? root.innerText : (root.textContent ?? '')).slice(0, 1e6),
      more_controls: Math.max(0, controls.length - 100),
      controls: controls.slice(0, 100).map(each => ({
        kind: each instanceof HTMLInputElement ? each.type : each.localName,
        label: this.labelOf(each).trim().slice(0, 1000),
        selector: this.nameOf(each),
      })),
    }
  },

  /** All the text that a picture of the page could show. */
  shown() {
    const fields = /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll('input:not([type=password], [type=hidden]), textarea'))
    return {text: [...[...fields].map(each => each.value), document.body?.innerText ?? ''].join('\n').slice(0, 1e6)}
  },

  /** Resolves once what the last input set off has had its turn. */
  rest() {
    return new Promise(resolve => setTimeout(() => requestAnimationFrame(() => resolve({})), 50))
  },

  /** @param {Element} element */
  labelOf(element) {
    const field = /** @type {HTMLInputElement} */ (element)
    const caption = element.matches('input[type=submit], input[type=button]') ? field.value : ''
    return element.getAttribute('aria-label') || field.labels?.[0]?.innerText || caption || field.placeholder || field.innerText || field.title || ''
  },

  /**
   * A selector for just this element.
   * @param {Element} element
   * @returns {string}
   */
  nameOf(element) {
    const tag = CSS.escape(element.localName)
    const named = element.getAttribute('name')
    for (const name of [element.id && `#${CSS.escape(element.id)}`, named && `${tag}[name="${CSS.escape(named)}"]`, tag]) {
      if (name && document.querySelectorAll(name).length === 1) return name
    }
    const parent = element.parentElement
    return parent ? `${this.nameOf(parent)} > :nth-child(${[...parent.children].indexOf(element) + 1})` : ':root'
  },
})
