// @ts-check
// Keeps a page live, loads its parts on demand, and adds the keyboard. Reading and answering work
// without it. It makes no markup: every element that it shows was written by the server.
(() => {
  "use strict";

  const POLL_MS = 1000;
  const root = document.documentElement;

  /** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
  const all = (selector, within = document) =>
    [...within.querySelectorAll(selector)].filter((each) => each instanceof HTMLElement);

  /** @type {(selector: string, within?: ParentNode) => HTMLElement | undefined} */
  const one = (selector, within) => all(selector, within)[0];

  /**
   * Reads, writes or with an empty value removes. A browser may refuse storage altogether.
   * @param {"localStorage" | "sessionStorage"} kind
   * @param {string} key
   * @param {string} [value]
   */
  function stored(kind, key, value) {
    try {
      if (value === "") window[kind].removeItem(key);
      else if (value !== undefined) window[kind].setItem(key, value);
      return window[kind].getItem(key) ?? "";
    } catch {
      return "";
    }
  }

  /**
   * XMLHttpRequest parses a page without a Trusted Types policy, and runs nothing in it.
   * @param {string} url
   * @param {string} [shown] the version that is on the screen
   * @returns {Promise<{status: number, page: Document | null}>} the status is 0 with no answer
   */
  function fetchPage(url, shown) {
    return new Promise((resolve) => {
      const request = new XMLHttpRequest();
      request.open("GET", url);
      request.responseType = "document";
      request.overrideMimeType("text/html"); // An answer with no type would be parsed as XML.
      request.timeout = 30_000;
      if (shown) request.setRequestHeader("X-Cordon-Shown", shown);
      request.onloadend = () => resolve({ status: request.status, page: request.response });
      request.send();
    });
  }

  // Times and drafts

  const relative = new Intl.RelativeTimeFormat("en");
  /** @type {[Intl.RelativeTimeFormatUnit, number][]} */
  const UNITS = [["day", 86_400], ["hour", 3600], ["minute", 60]];

  /** @param {ParentNode} within */
  function showTimes(within) {
    for (const time of within.querySelectorAll("time")) {
      const at = new Date(time.dateTime);
      const seconds = (at.getTime() - Date.now()) / 1000;
      const unit = UNITS.find(([, length]) => Math.abs(seconds) >= length);
      time.title = at.toLocaleString();
      if (time.classList.contains("clock")) time.textContent = at.toLocaleTimeString("en-GB");
      else if (unit) time.textContent = relative.format(Math.round(seconds / unit[1]), unit[0]);
      else time.textContent = seconds > 5 ? "in under a minute" : "just now";
    }
  }

  /** @param {ParentNode} within */
  function prepare(within) {
    showTimes(within);
    for (const area of within.querySelectorAll("textarea")) {
      area.value ||= stored("sessionStorage", area.id);
    }
  }

  /** @param {Element} served */
  function copyOf(served) {
    const copy = document.importNode(served, true);
    prepare(copy);
    return copy;
  }

  // Live updates

  /**
   * Puts a copy of `served` in place of `shown`, and keeps what the reader had open, focused and
   * scrolled.
   * @param {Element} shown
   * @param {Element} served
   */
  function replace(shown, served) {
    const next = copyOf(served);
    const focus = document.activeElement;
    const focusId = focus && shown.contains(focus) ? focus.closest("[id]")?.id : undefined;
    const opened = [shown, ...all("details", shown)].filter((each) => each.matches("[id][open]"));
    const scrolled = all(".terminal[id]", shown)
      .filter((each) => each.scrollTop + each.clientHeight < each.scrollHeight - 4)
      .map((each) => ({ id: each.id, top: each.scrollTop }));
    shown.replaceWith(next);
    opened.forEach((each) => document.getElementById(each.id)?.setAttribute("open", ""));
    for (const output of all(".terminal", next)) {
      output.scrollTop = scrolled.find(({ id }) => id === output.id)?.top ?? output.scrollHeight;
    }
    const again = focusId ? document.getElementById(focusId) : null;
    if (again) (one("[data-stop]", again) ?? again).focus({ preventScroll: true });
    if (again instanceof HTMLTextAreaElement && focus instanceof HTMLTextAreaElement) {
      again.setSelectionRange(focus.selectionStart, focus.selectionEnd);
    }
    return next;
  }

  /** @param {Element} parent */
  function keyed(parent) {
    let unnamed = 0;
    return [...parent.children].map((child) => ({ key: child.id || `${unnamed++}`, child }));
  }

  /**
   * Brings `shown` from what the server sent before to what it sends now. An element marked
   * data-live is updated child by child; any other is left alone unless its markup changed.
   * @param {Element} shown
   * @param {Element} before
   * @param {Element} now
   * @returns {Element}
   */
  function update(shown, before, now) {
    if (before.isEqualNode(now)) return shown;
    if (!before.hasAttribute("data-live") || !now.hasAttribute("data-live")) return replace(shown, now);
    const children = [...shown.children];
    const known = new Map(keyed(before).map(({ key, child }, i) => [key, { child, shown: children[i] }]));
    const wanted = keyed(now).map(({ key, child }) => {
      const old = known.get(key);
      return old?.shown ? update(old.shown, old.child, child) : copyOf(child);
    });
    [...shown.children].filter((each) => !wanted.includes(each)).forEach((each) => each.remove());
    wanted.forEach((each, i) => {
      if (shown.children[i] !== each) shown.insertBefore(each, shown.children[i] ?? null);
    });
    shown.className = now.className;
    return shown;
  }

  /** @param {Document} served the page as the server sent it */
  async function stayLive(served) {
    const pinOf = (/** @type {Document} */ page) => one("[data-pin]", page)?.dataset.pin;
    let pin = pinOf(served);
    while (served.body.dataset.version) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      if (document.hidden) continue;
      const { status, page } = await fetchPage(location.href, served.body.dataset.version);
      if ([401, 403, 404, 410].includes(status)) return location.reload();
      one("#offline")?.toggleAttribute("hidden", status === 200 || status === 304);
      if (status === 200 && page) {
        // One change is never swapped for another under a reviewer who has read it.
        if (pin && pinOf(page) && pinOf(page) !== pin) {
          one("#newer")?.removeAttribute("hidden");
          return one("#gate form")?.setAttribute("inert", "");
        }
        pin ??= pinOf(page);
        for (const id of ["#nav", "#main"]) {
          const [shown, before, now] = [one(id), one(id, served), one(id, page)];
          if (shown && before && now) update(shown, before, now);
        }
        document.title = page.title;
        served = page;
      }
      await Promise.all(all("details[data-growing][open]").map(loadInto));
    }
  }

  // Parts on demand

  /** @type {WeakMap<Element, Element>} what the server sent for each part that was loaded */
  const parts = new WeakMap();

  /**
   * @param {Element} place what the part takes the place of
   * @param {string} url
   */
  async function load(place, url) {
    const { status, page } = await fetchPage(url);
    const part = status === 200 && page ? one("[data-part]", page) : undefined;
    const before = parts.get(place);
    // After a failure the link stays, and following it shows why.
    if (part && place.isConnected) parts.set(before ? update(place, before, part) : replace(place, part), part);
    else one("[data-more]", place)?.removeAttribute("data-more");
  }

  /** @param {HTMLElement} details */
  async function loadInto(details) {
    const place = details.lastElementChild;
    if (place && details.dataset.load) await load(place, details.dataset.load);
  }

  function openTarget() {
    const target = document.getElementById(location.hash.slice(1));
    if (target instanceof HTMLDetailsElement) target.open = true;
  }

  /** @param {string} text */
  function filterFiles(text) {
    const wanted = text.trim().toLowerCase();
    for (const item of all("#tree li")) {
      item.hidden = !all("a", item).some((link) => link.title.toLowerCase().includes(wanted));
      if (wanted) one("details", item)?.setAttribute("open", "");
    }
  }

  // Buttons and keys

  /**
   * The gateway gives a preview's URL once, so it is shown here and kept nowhere.
   * @param {HTMLElement} button
   */
  async function openPreview(button) {
    const status = one("#ports [role=status]");
    const url = button.dataset.url ?? "";
    status?.replaceChildren("Starting the preview…");
    button.setAttribute("disabled", "");
    try {
      const answer = await fetch(url, {
        method: "POST",
        headers: { "X-Cordon-CSRF": document.body.dataset.csrf ?? "" },
        body: JSON.stringify({ port: Number(button.dataset.port) }),
      });
      const opened = await answer.json();
      let preview = opened;
      while (preview.state === "starting") {
        preview = await (await fetch(`${url}/${encodeURIComponent(opened.id)}?wait=true`)).json();
      }
      if (preview.state !== "open") throw new Error(preview.detail ?? preview.reason);
      const link = { href: opened.url, target: "_blank", rel: "noreferrer", textContent: "Open the preview" };
      status?.replaceChildren(Object.assign(document.createElement("a"), link), ". It runs the agent's code.");
    } catch (failure) {
      status?.replaceChildren(`No preview: ${failure instanceof Error ? failure.message : failure}`);
    }
    button.removeAttribute("disabled");
  }

  /** @type {Record<string, (button: HTMLElement) => unknown>} */
  const BUTTONS = {
    back: () => history.back(),
    keys: () => document.querySelector("dialog")?.showModal(),
    preview: openPreview,
    theme: () => {
      const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
      const next = (root.dataset.theme || system) === "dark" ? "light" : "dark";
      root.dataset.theme = next;
      stored("localStorage", "cordon-theme", next === system ? "" : next);
    },
  };

  /** @param {number} by */
  function moveFocus(by) {
    const stops = all("[data-stop]").filter((each) => each.offsetParent);
    const at = stops.findIndex((each) => each === document.activeElement);
    const next = at < 0 ? stops.find((each) => each.getBoundingClientRect().top >= 0) : stops[at + by];
    next?.focus({ preventScroll: true });
    next?.closest(".file")?.scrollIntoView();
    next?.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} by */
  function moveTab(by) {
    const tabs = all("#tabs [id^=tab-]");
    tabs[tabs.findIndex((each) => each.hasAttribute("aria-current")) + by]?.click();
  }

  /** @type {Record<string, () => unknown>} No key approves. */
  const KEYS = {
    gi: () => location.assign("/"),
    gr: () => location.assign("/runs"),
    j: () => moveFocus(1),
    k: () => moveFocus(-1),
    "[": () => moveTab(-1),
    "]": () => moveTab(1),
    "/": () => one("input[type=search]")?.focus(),
    c: () => one("textarea")?.focus(),
    "?": () => one("[data-do=keys]")?.click(),
  };
  let lastKey = "";

  document.addEventListener("keydown", (event) => {
    const target = event.target;
    if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof HTMLElement)) return;
    if (target.matches("input, textarea, select")) {
      if (event.key === "Escape") target.blur();
      return;
    }
    const action = KEYS[lastKey + event.key] ?? KEYS[event.key];
    lastKey = event.key;
    if (action) event.preventDefault();
    action?.();
  });

  document.addEventListener("click", (event) => {
    const target = event.target instanceof Element ? event.target.closest("a, button") : null;
    if (target instanceof HTMLAnchorElement && target.hasAttribute("data-more") && target.parentElement) {
      event.preventDefault();
      void load(target.parentElement, target.href);
    } else if (target instanceof HTMLButtonElement) {
      BUTTONS[target.dataset.do ?? ""]?.(target);
      const comment = target.form?.querySelector("textarea");
      const lacking = target.value === "request_changes" && !comment?.value.trim();
      comment?.setCustomValidity(lacking ? "Say what should change." : "");
    }
  });

  document.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLTextAreaElement) {
      target.setCustomValidity("");
      stored("sessionStorage", target.id, target.value);
    } else if (target instanceof HTMLInputElement && target.id === "filter") {
      filterFiles(target.value);
    }
  });

  document.addEventListener(
    "toggle",
    ({ target }) => {
      const waits = "details[data-load][open]:has(> .loads)";
      if (target instanceof HTMLElement && target.matches(waits)) void loadInto(target);
    },
    true,
  );

  /** A link's code is in the fragment, so it is in no log. Using it still takes a click. */
  function takeSignInCode() {
    const [code, token] = [one("#sign-in [name=code]"), one("#sign-in [name=token]")];
    if (code instanceof HTMLInputElement && location.hash.startsWith("#code=")) {
      code.value = location.hash.slice("#code=".length);
      history.replaceState(null, "", location.pathname + location.search);
      token?.removeAttribute("required");
      one("#by-token")?.setAttribute("hidden", "");
      one("#by-link")?.removeAttribute("hidden");
      one("#sign-in button")?.focus();
    }
  }

  root.classList.add("has-script");
  root.dataset.theme = stored("localStorage", "cordon-theme");
  window.addEventListener("hashchange", openTarget);
  document.addEventListener("DOMContentLoaded", () => {
    void stayLive(/** @type {Document} */ (document.cloneNode(true)));
    prepare(document);
    takeSignInCode();
    openTarget();
    all(".terminal[id]").forEach((output) => (output.scrollTop = output.scrollHeight));
    one("#tabs [aria-current=page]")?.parentElement?.scrollTo(
      Math.max(0, (one("#tabs [aria-current=page]")?.offsetLeft ?? 0) - 120),
      0,
    );
    setInterval(() => showTimes(document), 30_000);
  });
})();
