// Small tools for the page, and the way to the program. Markup is never built from text.

/**
 * An element that the page is known to have.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 */
export function the(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`The page has no ${selector}`);
  return element;
}

/** @param {string} selector */
export function part(selector) {
  return the(selector, HTMLElement);
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * A message as a sentence, with what stands between backticks set as code.
 * @param {string} text
 */
export function phrase(text) {
  const parts = (text.charAt(0).toUpperCase() + text.slice(1)).split("`");
  return parts.map((words, at) => (at % 2 ? make("code", "", words) : words));
}

let toastTimer = 0;

/**
 * @param {string} text
 * @param {HTMLElement[]} buttons
 */
export function toast(text, ...buttons) {
  const box = part("#toast");
  box.replaceChildren(make("span", "", ...phrase(text)), ...buttons);
  box.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.hidden = true), 15000);
}

/**
 * A listener that shows its failure.
 * @param {() => unknown} work
 * @returns {(event?: Event) => Promise<void>}
 */
export function guarded(work) {
  return async (event) => {
    event?.preventDefault();
    try {
      await work();
    } catch (error) {
      toast(error instanceof Error ? error.message : String(error));
    }
  };
}

/**
 * @param {string} className
 * @param {() => unknown} work
 * @param {(Node | string)[]} children
 */
export function button(className, work, ...children) {
  const element = make("button", className, ...children);
  element.setAttribute("type", "button");
  element.addEventListener("click", guarded(work));
  return element;
}

/**
 * Gives a list these options, and keeps the one that is chosen.
 * @param {HTMLSelectElement} select
 * @param {string[][]} options Each a value and its text.
 */
export function offer(select, options) {
  if (select.dataset.options === JSON.stringify(options)) return;
  select.dataset.options = JSON.stringify(options);
  const chosen = select.selectedOptions[0]?.value;
  select.replaceChildren(...options.map(([value, text]) => new Option(text, value, false, value === chosen)));
}

/** @param {string} name */
export function inWords(name) {
  return [name, name.replace(/_/g, " ")];
}

/**
 * Has a frame show a report with no navigation of its own, in the page's colours.
 * @param {HTMLIFrameElement} frame
 */
export function dress(frame) {
  const inner = frame.contentDocument;
  if (!inner?.head) return;
  inner.documentElement.dataset.theme = document.documentElement.dataset.theme;
  const style = inner.createElement("style");
  style.textContent = "body > nav, main > header, .group > h3 { display: none } main { padding: 0 .8rem 1rem }" +
    "section { margin-top: 0; padding-top: 0 } main > .map :is(div, svg), main > .maps .map :is(div, svg) " +
    "{ max-height: calc(100vh - 3.5rem) } .offered { fill: transparent; stroke: var(--blue); cursor: pointer }" +
    ".offered:hover { stroke-width: 3 }";
  inner.head.append(style);
}

export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.isConflict = status === 409;
  }
}

/**
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {object} request A file is sent as it is.
 * @returns {Promise<Calls[Name]>}
 */
export async function call(name, request = {}) {
  const isFile = request instanceof File;
  const response = await fetch(`/api/${name}${isFile ? `?name=${encodeURIComponent(request.name)}` : ""}`, {
    method: "POST",
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body: isFile ? request : JSON.stringify(request),
  });
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.error, response.status);
  return answer;
}
