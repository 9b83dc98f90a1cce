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

/** Steps through one witness. The board at any event is the set-up with the assignments so far. */
class Replay {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.list = one(root, ".events", HTMLElement);
    this.events = all(this.list, "li");
    this.slots = all(root, "[data-slot]").map((element) => {
      const value = one(element, "dd", HTMLElement);
      return { element, value, name: element.dataset.slot || "", start: value.textContent || "" };
    });
    one(root, "summary", HTMLElement).after(one(document, "#controls", HTMLTemplateElement).content.cloneNode(true));
    this.controls = one(root, ".controls", HTMLElement);
    this.slider = one(this.controls, "input", HTMLInputElement);
    this.last = this.events.length - 1;
    this.slider.max = String(this.last);
    this.position = 0;
    this.listen(root);
    root.classList.add("live");
    this.show(0);
  }

  /** @param {HTMLElement} root */
  listen(root) {
    /** @type {Record<string, string>} */
    const keys = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last" };
    for (const button of all(this.controls, "[data-go]")) {
      button.addEventListener("click", () => this.go(button.dataset.go || ""));
    }
    this.slider.addEventListener("input", () => this.show(this.slider.valueAsNumber));
    this.events.forEach((event, index) => event.addEventListener("click", () => this.show(index)));
    root.addEventListener("keydown", (event) => {
      const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
      if (!(event.key in keys) || modified || event.target === this.slider || !root.hasAttribute("open")) return;
      event.preventDefault();
      this.go(keys[event.key]);
    });
  }

  /** @param {string} way */
  go(way) {
    /** @type {Record<string, number>} */
    const targets = { first: 0, back: this.position - 1, next: this.position + 1, last: this.last };
    this.show(Math.max(0, Math.min(this.last, targets[way])));
  }

  /**
   * The values of the slots that have been set, and the phases being run, after so many events.
   * @param {number} count
   */
  stateAfter(count) {
    /** @type {Map<string, string>} */
    const values = new Map();
    let within = "";
    for (const event of this.events.slice(0, count)) {
      if (event.dataset.in !== undefined) within = event.dataset.in;
      for (const assignment of event.dataset.set ? event.dataset.set.split("|") : []) {
        const [slot, value] = assignment.split("=");
        values.set(slot, value);
      }
    }
    return { values, within };
  }

  /** @param {number} position */
  show(position) {
    this.position = position;
    const now = this.stateAfter(position + 1);
    this.showBoard(this.stateAfter(position).values, now.values);
    this.events.forEach((event, index) => {
      event.classList.toggle("ahead", index > position);
      event.setAttribute("aria-current", index === position ? "step" : "false");
      // Tab stops at one citation, not at a hundred.
      for (const link of all(event, "a")) link.tabIndex = index === position ? 0 : -1;
    });
    for (const button of all(this.controls, "[data-go]")) {
      const backwards = button.dataset.go === "first" || button.dataset.go === "back";
      button.setAttribute("aria-disabled", String(position === (backwards ? 0 : this.last)));
    }
    const current = this.events[position];
    const count = position === 0 ? "Set-up" : `${position} of ${this.last}`;
    one(this.controls, ".where", HTMLElement).textContent = now.within ? `${count} · ${now.within}` : count;
    one(this.controls, "[role=status]", HTMLElement).textContent = current.textContent;
    this.slider.value = String(position);
    this.list.scrollTop = current.offsetTop - (this.list.clientHeight - current.offsetHeight) / 2;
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
      slot.element.classList.toggle("changed", old !== value);
      slot.element.classList.toggle("moved", slot.start !== value);
      if (old === value) continue;
      const struck = document.createElement("s");
      struck.textContent = old;
      slot.value.prepend(struck, " ");
    }
  }
}

/**
 * Whoever opens a finding sees its counters at once. With several runs to choose from, they stay folded.
 * @param {HTMLElement} card
 */
function layOutCase(card) {
  const replays = all(card, ".replay");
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
    const parts = all(element, ":scope > summary, .body > :not(.replay, .paste, .actions, h4)");
    return { element, text: searchable(parts.map((part) => part.textContent).join(" ")) };
  });

  const apply = () => {
    const words = searchable(search.value).split(/\s+/);
    for (const { element, text } of cards) {
      const listed = lists.every((list) => list.value === "" || list.value === element.dataset[list.name]);
      element.hidden = !listed || !words.every((word) => text.includes(word));
    }
    for (const group of all(document, ".group")) group.hidden = !group.querySelector(".finding:not([hidden])");
    const shown = cards.filter((card) => !card.element.hidden).length;
    one(form, "output", HTMLElement).textContent = shown === cards.length ? "" : `${shown} of ${cards.length} shown`;
    one(form, "[type=reset]", HTMLElement).hidden = shown === cards.length;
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
    if (event.key !== "/" || event.target === search || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    search.focus();
  });
}

/**
 * Where the browser refuses the clipboard, the line is shown and selected instead.
 * @param {HTMLElement} button
 */
function copyLine(button) {
  const line = one(button.closest(".finding") || document, `[data-line=${button.dataset.copy}]`, HTMLElement);
  const label = button.dataset.label || button.textContent || "";
  button.dataset.label = label;
  /** @param {string} words */
  const answer = (words) => {
    button.textContent = words;
    setTimeout(() => (button.textContent = label), 2000);
  };
  const select = () => {
    unfoldTo(line);
    const selection = getSelection();
    if (selection) selection.selectAllChildren(line);
    answer("Selected: now copy it");
  };
  if (navigator.clipboard) navigator.clipboard.writeText(line.textContent || "").then(() => answer("Copied"), select);
  else select();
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
  if (target.hidden) one(document, "form", HTMLFormElement).reset();
  unfoldTo(target);
  if (target.matches(".finding")) layOutCase(target);
  target.scrollIntoView();
}

function setUpLinks() {
  addEventListener("hashchange", () => reveal(location.hash));
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    // A link to where the address already points changes no hash.
    if (link instanceof HTMLAnchorElement && link.href === location.href) reveal(link.hash);
  });
  reveal(location.hash);
}

function setUpTheme() {
  let dark = matchMedia("(prefers-color-scheme: dark)").matches;
  one(document, "#theme", HTMLElement).addEventListener("click", () => {
    dark = !dark;
    document.documentElement.dataset.theme = dark ? "dark" : "light";
  });
}

// Paper cannot be unfolded. Replays and formal blocks are printed only if the reader opened them.
function setUpPrinting() {
  /** @type {HTMLElement[]} */
  let opened = [];
  addEventListener("beforeprint", () => {
    opened = all(document, ".finding:not([open]), .panel:not([open], .proved)");
    for (const fold of opened) fold.toggleAttribute("open", true);
  });
  addEventListener("afterprint", () => opened.forEach((fold) => fold.toggleAttribute("open", false)));
}

function start() {
  document.documentElement.classList.add("scripted");
  const form = document.querySelector("form");
  if (form) setUpFilters(form);
  for (const button of all(document, "[data-copy]")) button.addEventListener("click", () => copyLine(button));
  setUpReplays();
  setUpTheme();
  setUpPrinting();
  setUpLinks();
}

start();
