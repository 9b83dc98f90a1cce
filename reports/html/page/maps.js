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

for (const maps of document.querySelectorAll(".maps")) {
  const replay = maps.closest(".replay");
  if (replay && maps instanceof HTMLElement) {
    const observer = new MutationObserver(() => showMarks(maps, replay));
    observer.observe(replay, { subtree: true, attributeFilter: ["aria-current"] });
  }
}
