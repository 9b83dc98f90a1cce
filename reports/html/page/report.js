// Adds filtering, copying and stepping to a page that can be read without them. It never builds markup from text.
"use strict";

/**
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
function all(root, selector) {
  return Array.from(root.querySelectorAll(selector));
}

/**
 * An element that the page is known to have.
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 */
function one(root, selector, type) {
  const element = root.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`The page has no ${selector}`);
  return element;
}

/**
 * Scrolls a pane, and not the page, so that one of its parts is in sight.
 * @param {HTMLElement} pane
 * @param {HTMLElement} part
 */
function bringIntoPane(pane, part) {
  const top = part.getBoundingClientRect().top - pane.getBoundingClientRect().top;
  if (top < 0 || top + part.offsetHeight > pane.clientHeight) {
    pane.scrollTop += top - Math.max(0, pane.clientHeight - part.offsetHeight) / 2;
  }
}

/**
 * Steps through one witness. The board at any event is the set-up with the assignments so far, also those of the
 * events that are not shown.
 */
class Replay {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.list = one(root, ".events", HTMLElement);
    this.events = all(this.list, "li");
    this.slots = all(root, "[data-slot]").map((element) => {
      const value = one(element, "dd", HTMLElement);
      return { element, value, name: element.dataset.slot || "", start: value.textContent || "" };
    });
    one(root, "summary", HTMLElement).after(one(document, "#controls", HTMLTemplateElement).content.cloneNode(true));
    this.controls = one(root, ".controls", HTMLElement);
    this.slider = one(this.controls, "input", HTMLInputElement);
    /** The events that are shown, and the present one's place among them. */
    this.stops = this.events;
    this.position = 0;
    this.listen();
    root.classList.add("live");
    this.pickStops();
  }

  listen() {
    /** @type {Record<string, string>} */
    const keys = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last" };
    for (const button of all(this.controls, "[data-go]")) {
      button.addEventListener("click", () => this.go(button.dataset.go || ""));
    }
    this.slider.addEventListener("input", () => this.show(this.slider.valueAsNumber));
    for (const event of this.events) event.addEventListener("click", () => this.show(this.stops.indexOf(event)));
    for (const box of all(this.root, ".everything input")) box.addEventListener("change", () => this.pickStops());
    this.root.addEventListener("keydown", (event) => {
      const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
      if (!(event.key in keys) || modified || event.target === this.slider || !this.root.hasAttribute("open")) return;
      event.preventDefault();
      this.go(keys[event.key]);
    });
  }

  pickStops() {
    const reached = this.events.indexOf(this.stops[this.position]);
    const everything = this.root.querySelector(".everything :checked") !== null;
    const shown = (/** @type {HTMLElement} */ event) => everything || !event.classList.contains("minor");
    this.stops = this.events.filter(shown);
    this.slider.max = String(this.stops.length - 1);
    this.show(this.events.slice(0, reached + 1).filter(shown).length - 1);
  }

  /** @param {string} way */
  go(way) {
    const last = this.stops.length - 1;
    /** @type {Record<string, number>} */
    const targets = { first: 0, back: this.position - 1, next: this.position + 1, last };
    this.show(Math.max(0, Math.min(last, targets[way])));
    // The buttons stay in sight, and as much of the table as there is room for below them.
    const below = one(this.root, ".table-top", HTMLElement).getBoundingClientRect().bottom - innerHeight;
    const above = this.controls.getBoundingClientRect().top - one(document, "nav", HTMLElement).offsetHeight;
    scrollBy(0, Math.min(Math.max(below, 0), above));
  }

  /**
   * The values of the slots that have been set, and the phases being run, after an event.
   * @param {HTMLElement} last
   */
  stateAfter(last) {
    /** @type {Map<string, string>} */
    const values = new Map();
    let within = "";
    for (const event of this.events.slice(0, this.events.indexOf(last) + 1)) {
      if (event.dataset.in !== undefined) within = event.dataset.in;
      for (const assignment of event.dataset.set ? event.dataset.set.split("|") : []) {
        const sign = assignment.indexOf("=");
        values.set(assignment.slice(0, sign), assignment.slice(sign + 1));
      }
    }
    return { values, within };
  }

  /** @param {number} position */
  show(position) {
    this.position = position;
    const last = this.stops.length - 1;
    const current = this.stops[position];
    const now = this.stateAfter(current);
    this.showBoard(this.stateAfter(this.stops[Math.max(0, position - 1)]).values, now.values);
    const reached = this.events.indexOf(current);
    this.events.forEach((event, index) => {
      event.classList.toggle("ahead", index > reached);
      event.setAttribute("aria-current", index === reached ? "step" : "false");
      // Tab stops at one citation, not at a hundred.
      for (const link of all(event, "a")) link.tabIndex = index === reached ? 0 : -1;
    });
    for (const button of all(this.controls, "[data-go]")) {
      const backwards = button.dataset.go === "first" || button.dataset.go === "back";
      button.setAttribute("aria-disabled", String(position === (backwards ? 0 : last)));
    }
    const count = position === 0 ? "Set-up" : `${position} of ${last}`;
    one(this.controls, ".where", HTMLElement).textContent = now.within ? `${count} · ${now.within}` : count;
    one(this.controls, "[role=status]", HTMLElement).textContent = current.textContent;
    this.slider.value = String(position);
    bringIntoPane(this.list, current);
  }

  /**
   * @param {Map<string, string>} before
   * @param {Map<string, string>} after
   */
  showBoard(before, after) {
    for (const slot of this.slots) {
      const old = before.get(slot.name) || slot.start;
      const value = after.get(slot.name) || slot.start;
      slot.value.textContent = value;
      slot.element.dataset.value = value;
      slot.element.classList.toggle("changed", old !== value);
      slot.element.classList.toggle("moved", slot.start !== value);
      if (old === value) continue;
      const struck = document.createElement("s");
      struck.textContent = old;
      slot.value.prepend(struck, " ");
    }
    for (const pile of all(this.root, ".pile")) {
      const size = all(pile, "[data-value]").reduce((sum, card) => sum + Number(card.dataset.value), 0);
      one(pile, "small", HTMLElement).textContent = String(size);
    }
    const changed = all(this.root, ".board .changed").find((element) => element.offsetHeight > 0);
    if (changed) bringIntoPane(one(this.root, ".board", HTMLElement), changed);
  }
}

/**
 * Whoever opens a finding sees its counters at once. With several runs to choose from, they stay folded.
 * @param {HTMLElement} card
 */
function layOutCase(card) {
  const replays = all(card, ".body > .replay");
  if (replays.length === 1) replays[0].toggleAttribute("open", true);
}

// A report may hold thousands of events, so a replay comes to life when it is first opened.
function setUpReplays() {
  for (const replay of all(document, ".replay")) {
    replay.addEventListener("toggle", () => new Replay(replay), { once: true });
  }
  for (const card of all(document, ".finding")) {
    one(card, "summary", HTMLElement).addEventListener("click", () => layOutCase(card));
    if (card.hasAttribute("open")) layOutCase(card);
  }
}

/** @param {string} text */
function searchable(text) {
  return text.toLowerCase().replace(/_/g, " ");
}

/** @param {HTMLFormElement} form */
function setUpFilters(form) {
  const search = one(form, "input", HTMLInputElement);
  const lists = Array.from(form.querySelectorAll("select"));
  const unfold = one(form, "[name=unfold]", HTMLElement);
  // The narration is left out of the search, as nearly every run passes through nearly every rule.
  const cards = all(document, ".finding").map((element) => {
    const parts = all(element, ":scope > summary, .body > :not(.replay, .twin, .actions, h4), .code");
    return { element, text: searchable(parts.map((part) => part.textContent).join(" ")) };
  });

  const promises = all(document, ".promise").map((element) => {
    const heading = one(element.closest(".promises") || document, "h3", HTMLElement).firstChild;
    return { element, text: searchable(`${heading ? heading.textContent : ""} ${element.textContent}`) };
  });

  /** @param {string[]} words */
  const searchPromises = (words) => {
    for (const { element, text } of promises) element.hidden = !words.every((word) => text.includes(word));
    for (const group of all(document, ".promises")) group.hidden = !group.querySelector(".promise:not([hidden])");
    const found = promises.filter((promise) => !promise.element.hidden);
    const link = one(form, ".more", HTMLAnchorElement);
    link.hidden = found.length === 0 || search.value.trim() === "";
    link.textContent = found.length === 1 ? "and 1 promise" : `and ${found.length} promises`;
    if (!link.hidden) link.setAttribute("href", `#${found[0].element.id}`);
  };
  const apply = () => {
    const words = searchable(search.value).split(/\s+/);
    searchPromises(words);
    for (const { element, text } of cards) {
      const listed = lists.every((list) => list.value === "" || list.value === element.dataset[list.name]);
      element.hidden = !listed || !words.every((word) => text.includes(word));
    }
    for (const group of all(document, ".group")) group.hidden = !group.querySelector(".finding:not([hidden])");
    const shown = cards.filter((card) => !card.element.hidden).length;
    one(form, "output", HTMLElement).textContent = shown === cards.length ? "" : `${shown} of ${cards.length} shown`;
    one(form, "[type=reset]", HTMLElement).hidden = shown === cards.length && search.value === "";
  };
  /** @param {string} standing */
  const showOnly = (standing) => {
    search.value = "";
    for (const list of lists) list.value = list.name === "standing" ? standing : "";
    apply();
  };

  form.addEventListener("input", apply);
  form.addEventListener("change", apply);
  form.addEventListener("reset", () => showOnly(""));
  form.addEventListener("submit", (event) => event.preventDefault());
  for (const tile of all(document, "a.tile")) {
    tile.addEventListener("click", () => showOnly(tile.dataset.standing || ""));
  }
  unfold.addEventListener("click", () => {
    const opening = unfold.textContent === "Open all";
    for (const card of cards) card.element.toggleAttribute("open", opening);
    unfold.textContent = opening ? "Close all" : "Open all";
  });
  document.addEventListener("keydown", (event) => {
    const typing = event.target instanceof Element && event.target.matches("[type=text], [type=search]");
    if (event.key !== "/" || typing || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    search.focus();
  });
}

/**
 * An `accept` is not copied until it has a reason. Where the browser refuses the clipboard, the lines are selected.
 * @param {HTMLElement} fold
 */
function setUpPasting(fold) {
  const lines = one(fold, "pre", HTMLElement);
  const button = one(fold, "button", HTMLElement);
  const reason = fold.querySelector("input");
  const label = button.textContent;
  /** @param {string} words */
  const answer = (words) => {
    button.textContent = words;
    setTimeout(() => (button.textContent = label), 2000);
  };
  const select = () => {
    const selection = getSelection();
    if (selection) selection.selectAllChildren(lines);
    answer("Selected: now copy it");
  };
  if (reason) {
    reason.addEventListener("input", () => {
      for (const place of all(lines, ".reason")) place.textContent = reason.value.trim().replace(/["\\]/g, "\\$&");
    });
  }
  button.addEventListener("click", () => {
    if (reason && reason.value.trim() === "") {
      answer("Give a reason first");
      reason.focus();
    } else if (navigator.clipboard) {
      navigator.clipboard.writeText(lines.textContent || "").then(() => answer("Copied"), select);
    } else {
      select();
    }
  });
}

/** @param {HTMLElement} element */
function unfoldTo(element) {
  if (element instanceof HTMLDetailsElement) element.open = true;
  if (element.parentElement) unfoldTo(element.parentElement);
}

/**
 * Opens what a link leads to, even if a filter hides it.
 * @param {string} hash
 */
function reveal(hash) {
  let id = hash.slice(1);
  try {
    id = decodeURIComponent(id);
  } catch {
    // An address that was mistyped is looked up as it stands.
  }
  const target = document.getElementById(id);
  if (!target) return;
  if (target.closest("[hidden]")) one(document, "form", HTMLFormElement).reset();
  unfoldTo(target);
  if (target.matches(".finding")) layOutCase(target);
  target.scrollIntoView();
}

/** @returns {(HTMLInputElement | HTMLSelectElement)[]} */
function filterFields() {
  return Array.from(document.querySelectorAll(".filters input, .filters select"));
}

// Following a link can unfold and unfilter the page, so the browser's own memory of how far it was scrolled is no use.
// Each entry of the history keeps the link by which it was left, how high that stood, and the filters.
function setUpLinks() {
  const links = all(document, "a");
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a[href^='#']") : null;
    if (!(link instanceof HTMLAnchorElement)) return;
    // A link to where the address already points changes no hash.
    if (link.href === location.href) {
      reveal(link.hash);
      return;
    }
    const filters = filterFields().map((field) => field.value);
    const left = { link: links.indexOf(link), top: link.getBoundingClientRect().top, filters };
    history.replaceState(link.closest("nav") ? { ...left, link: -1, top: -scrollY } : left, "");
  }, true);
  addEventListener("hashchange", () => {
    /** @type {{link: number, top: number, filters: string[]} | null} */
    const left = history.state;
    if (!left) {
      reveal(location.hash);
      return;
    }
    filterFields().forEach((field, index) => {
      field.value = left.filters[index];
      field.dispatchEvent(new Event("change", { bubbles: true }));
    });
    const link = links[left.link] || document.documentElement;
    if (link.parentElement && !link.closest("summary")) unfoldTo(link.parentElement);
    link.focus({ preventScroll: true });
    scrollBy(0, link.getBoundingClientRect().top - left.top);
  });
  reveal(location.hash);
}

// A browser may refuse a local file its storage. The choice then lasts as long as the page.
function recallTheme() {
  try {
    const theme = localStorage.getItem("ruleproof-theme");
    if (theme) document.documentElement.dataset.theme = theme;
  } catch {
    // The system's theme stands.
  }
}

function switchTheme() {
  const page = document.documentElement;
  const dark = page.dataset.theme ? page.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  page.dataset.theme = dark ? "light" : "dark";
  try {
    localStorage.setItem("ruleproof-theme", page.dataset.theme);
  } catch {
    // It is not remembered.
  }
}

// Paper cannot be unfolded. Replays and formal blocks are printed only if the reader opened them.
function setUpPrinting() {
  /** @type {HTMLElement[]} */
  let opened = [];
  addEventListener("beforeprint", () => {
    opened = all(document, ".finding:not([open]), details.panel:not([open], .proved), details.box:not([open])");
    for (const fold of opened) fold.toggleAttribute("open", true);
  });
  addEventListener("afterprint", () => opened.forEach((fold) => fold.toggleAttribute("open", false)));
}

function start() {
  const form = document.querySelector("form");
  if (form) setUpFilters(form);
  all(document, ".paste").forEach(setUpPasting);
  setUpReplays();
  one(document, "#theme", HTMLElement).addEventListener("click", switchTheme);
  setUpPrinting();
  setUpLinks();
}

// These come before the page is drawn, or it would flash.
document.documentElement.classList.add("scripted");
recallTheme();
addEventListener("DOMContentLoaded", start);
