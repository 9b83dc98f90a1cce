// Keeps the maps of a replay in step with its present event. See maps.h.
"use strict";

/**
 * @param {HTMLElement} maps
 * @param {Element} replay
 */
function showMarks(maps, replay) {
  /** @type {HTMLElement[]} */
  const events = Array.from(replay.querySelectorAll(".events li"));
  const present = events.findIndex((event) => event.getAttribute("aria-current") === "step");
  /** @type {Map<string, string>} */
  const states = new Map();
  for (const source of [maps, ...events.slice(0, present + 1)]) {
    for (const change of source.dataset.marks ? source.dataset.marks.split("|") : []) {
      const [mark, state] = change.split("=");
      states.set(mark, state);
    }
  }
  for (const element of maps.querySelectorAll("[data-mark]")) {
    const [x, y, gone] = (states.get(element.getAttribute("data-mark") || "") || "").split(" ");
    element.setAttribute("class", x === "" ? "off" : gone || "");
    if (x !== "") element.setAttribute("transform", `translate(${x} ${y})`);
  }
}

new MutationObserver((changes) => {
  const replays = new Set(changes.map(({ target }) => (target instanceof Element ? target.closest(".replay") : null)));
  for (const replay of replays) {
    const maps = replay && replay.querySelector(".maps");
    if (replay && maps instanceof HTMLElement) showMarks(maps, replay);
  }
}).observe(document, { subtree: true, attributeFilter: ["aria-current"] });
