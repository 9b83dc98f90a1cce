// Playing a set-up by clicking. The moves are kept here, so a run goes on under the rules as they are edited.
import { button, call, dress, guarded, inWords, make, offer, part, phrase, the, toast } from "./page.js";

function luck() {
  return Math.floor(Math.random() * 2 ** 32);
}

export class PlayTable {
  /** @param {import("./writing.js").Writing} writing */
  constructor(writing) {
    this.plays = the('#play [name="play"]', HTMLSelectElement);
    this.setups = the('#play [name="setup"]', HTMLSelectElement);
    /** @type {{ play: string, setup: string, seed: number } | null} */
    this.game = null;
    /** @type {Table | null} */
    this.table = null;
    this.book = "";
    this.edition = 0;
    part("#play form").addEventListener("submit", guarded(() => {
      this.game = { play: this.plays.value, setup: this.setups.value, seed: luck() };
      this.table = null;
      return this.play([]);
    }));
    part("#back").addEventListener("click", guarded(() =>
      this.play(this.table?.question.dice?.lying.length ? this.moves : this.moves.slice(0, -1))));
    part("#keep-run").addEventListener("click", guarded(() => writing.ask({ ...this.game, moves: this.moves })));
  }

  get moves() {
    return this.table?.moves || [];
  }

  /** @param {Book} book */
  async update({ name, names, edition }) {
    if (name !== this.book) this.game = null;
    this.book = name;
    part("#table").hidden = !this.game || !this.table;
    if (!names) return;
    offer(this.plays, names.plays.map(inWords));
    offer(this.setups, [...names.setups.map(inWords), ["", "a random set-up"]]);
    if (part("#play").hidden || edition === this.edition) return;
    this.edition = edition;
    if (this.game) await guarded(() => this.play(this.moves))();
  }

  /** @param {Move[]} moves */
  async play(moves) {
    const table = await call("play", { ...this.game, moves });
    if (table.cut) toast("The rules as they now stand do not allow the rest of this run.");
    this.drawBoard(table);
    this.table = table;
    this.drawQuestion(table.question);
    part("#events").replaceChildren(...table.events.map(({ text, citation, defect }) =>
      make("li", defect ? "error" : "", ...phrase(text), " ", make("small", "", citation))));
    part("#rulings").hidden = table.rulings.length === 0;
    part("#rulings div").replaceChildren(...table.rulings.flatMap(({ verdict, rules }) =>
      [make("h3", "", ...phrase(verdict)), make("ul", "", ...rules.map((rule) => make("li", "", ...phrase(rule))))]));
    the("#back", HTMLButtonElement).disabled = table.moves.length === 0 && !table.question.dice?.lying.length;
    part("#table").hidden = false;
  }

  /**
   * @param {string} className
   * @param {Move} move
   * @param {(Node | string)[]} children
   */
  moveButton(className, move, ...children) {
    return button(className, async () => {
      await this.play([...this.moves, move]);
      /** @type {HTMLElement | null} */ (document.querySelector("#question button"))?.focus();
    }, ...children);
  }

  /** @param {Question} question */
  drawQuestion({ text, dice, lot, options = [], missing = [] }) {
    const buttons = options.map(({ code, text }) => this.moveButton("", { option: code }, ...phrase(text)));
    if (dice || lot) buttons.unshift(this.moveButton("main", { luck: luck() }, dice ? "Roll" : "Draw"));
    const parts = [make("p", "", ...phrase(text)), make("div", "row", ...buttons)];
    if (dice) {
      const { faces, lying, wanted } = dice;
      const which = wanted > 1 ? `die ${lying.length + 1} of ${wanted}` : "the die";
      parts[1].append(make("span", "aside", `${lying.length ? `So far ${lying.join(", ")}. Set` : "or set"} ${which}:`),
        ...faces.map((face) => this.moveButton("die", { faces: [...lying, face] }, String(face))));
    }
    if (missing.length) {
      const reasons = missing.map(({ text, why }) => make("li", "", make("b", "", ...phrase(text)), `: ${why}.`));
      parts.push(make("details", "", make("summary", "", "Why is an option missing?"), make("ul", "", ...reasons)));
    }
    part("#question").replaceChildren(...parts);
  }

  /**
   * Lights each place of the map that is an option, and lets a click take it.
   * @param {HTMLIFrameElement} frame
   * @param {Question} question
   */
  offerPlaces(frame, { options = [] }) {
    for (const label of frame.contentDocument?.querySelectorAll(".map-labels text") ?? []) {
      const caption = (label.querySelector("title") ?? label).textContent;
      const option = options.find(({ code, text }) => code === caption || text === caption);
      if (!option) continue;
      const spot = label.ownerDocument.createElementNS("http://www.w3.org/2000/svg", "circle");
      // A label stands above the middle of its place.
      const look = { class: "offered", cx: label.getAttribute("x"), cy: Number(label.getAttribute("y")) + 15, r: 24 };
      for (const [name, value] of Object.entries(look)) spot.setAttribute(name, String(value));
      spot.addEventListener("click", guarded(() => this.play([...this.moves, { option: option.code }])));
      label.closest("svg")?.append(spot);
    }
  }

  /**
   * A counter that can be picked is a button, and what has just changed is lit.
   * @param {Table} table
   */
  drawBoard({ units, variables, piles, maps, question }) {
    /**
     * @param {NamedValue[]} values
     * @param {NamedValue[]} before
     */
    const rows = (values, before = values) => values.map(({ name, value }, at) =>
      make("span", before[at]?.value === value ? "" : "changed", make("i", "", name), value));
    const sides = [...new Set(units.map(({ side }) => side))].sort();
    const counters = units.map(({ code, name, side, fields }, at) => {
      const style = `counter side-${sides.indexOf(side) % 4}`;
      const parts = [make("b", "", ...phrase(maps ? `${name} (${at + 1})` : name)),
        ...rows(fields, this.table?.units[at]?.fields)];
      const picks = question.options?.some((option) => option.code === code);
      return picks ? this.moveButton(style, { option: code }, ...parts) : make("div", style, ...parts);
    });
    if (variables.length) counters.push(make("div", "counter", ...rows(variables, this.table?.variables)));
    for (const { title, cards } of piles) {
      counters.push(make("div", "counter", make("b", "", ...phrase(title)), ...rows(cards)));
    }
    const frame = the("#maps", HTMLIFrameElement);
    frame.hidden = !maps;
    frame.onload = () => {
      dress(frame);
      this.offerPlaces(frame, question);
    };
    if (maps) frame.srcdoc = maps;
    part("#board").replaceChildren(...counters);
  }
}
