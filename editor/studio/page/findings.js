// The list of mistakes and findings, and one finding with its replay and its mends.
import { button, call, dress, guarded, make, part, phrase, the } from "./page.js";

/**
 * @param {string} level
 * @param {string} citation
 * @param {string} message
 */
function itemParts(level, citation, message) {
  return [make("small", "", ...phrase(citation ? `${level} · ${citation}` : level)), ...phrase(message)];
}

/** @param {Lint | null} lint */
export function showLint(lint) {
  const box = part("#lint");
  box.hidden = !lint;
  if (!lint) return;
  const items = lint.findings.map(({ level, citation, message }) =>
    make("li", `item ${level}`, ...itemParts(level, citation, message)));
  box.replaceChildren(
    make("h2", "", `In your document: ${lint.verdict}`),
    make("ul", "", ...items),
    ...lint.notices.map((notice) => make("p", "aside", ...phrase(notice))),
    make("p", "aside", "It is now a book. Put the cursor after a paragraph, and use Insert to say it formally."),
    button("", () => showLint(null), "Close"));
}

export class Findings {
  /** @param {import("./writing.js").Writing} writing */
  constructor(writing) {
    this.writing = writing;
    this.card = the("#card", HTMLIFrameElement);
    /** @type {Finding | null} */
    this.open = null;
    this.listed = "";
    this.edition = 0;
    this.card.addEventListener("load", () => this.dressCard());
    part("#all").addEventListener("click", () => this.close());
    const effort = the("#effort", HTMLSelectElement);
    effort.addEventListener("change", guarded(() => call("effort", { effort: effort.selectedIndex })));
    const reason = the("#reason", HTMLInputElement);
    part("#accept").addEventListener("submit", guarded(async () => {
      if (!reason.value.trim()) throw new Error("Say why this is intended.");
      await this.mend((mend) => mend.kind === "accept", reason.value);
      the("#accept", HTMLFormElement).reset();
    }));
  }

  /**
   * The last findings stay, greyed, until the check of the new text has some.
   * @param {Book} book
   */
  update({ mistakes, check, failure, effort, edition }) {
    if (edition !== this.edition && this.open) this.close();
    this.edition = edition;
    the("#effort", HTMLSelectElement).selectedIndex = effort;
    const waiting = !check && mistakes.length === 0;
    part("#list").classList.toggle("stale", waiting);
    part("#verdict").replaceChildren(...phrase(
      mistakes.length ? `${mistakes.length} ${mistakes.length > 1 ? "mistakes" : "mistake"} to mend first.`
        : failure ? `The check failed: ${failure}` : check?.verdict || "Checking…"));
    part("#notes").replaceChildren(...(check?.notes || []).map((note) => make("p", "", ...phrase(note))));
    const listed = JSON.stringify([mistakes, check?.findings]);
    if (waiting || listed === this.listed) return;
    this.listed = listed;
    const items = [
      ...mistakes.map(({ place, message }) => button("item mistake", () => this.writing.goTo(place),
        ...itemParts("mistake", `${place.file}, line ${place.start.line + 1}`, message))),
      ...(check?.findings || []).map((finding) => button(`item ${finding.level}`, () => this.show(finding),
        ...itemParts(finding.level, finding.citation, finding.message))),
    ];
    part("#list").replaceChildren(...items.map((item) => make("li", "", item)));
  }

  /** @param {Finding} finding */
  async show(finding) {
    const mends = await call("mends", { key: finding.key });
    this.open = finding;
    this.writing.goTo(finding.place, finding.paragraph);
    this.card.contentWindow?.location.replace(`/card?key=${encodeURIComponent(finding.key)}`);
    part("#mends").replaceChildren(...mends.filter(({ kind }) => kind !== "accept").map(({ title }) =>
      button("", () => this.mend((mend) => mend.title === title), ...phrase(title))));
    part("#accept").hidden = !mends.some(({ kind }) => kind === "accept");
    part("#all-findings").hidden = true;
    part("#one-finding").hidden = false;
    part("#all").focus();
  }

  close() {
    this.open = null;
    part("#all-findings").hidden = false;
    part("#one-finding").hidden = true;
  }

  /**
   * @param {(mend: Mend) => boolean} wanted
   * @param {string} reason
   */
  mend(wanted, reason = "") {
    const key = this.open?.key;
    return this.writing.mend(async () => (await call("mends", { key, reason })).find(wanted));
  }

  /** The card's links into the rule book lead to the editor. */
  dressCard() {
    dress(this.card);
    const inner = this.card.contentDocument;
    for (const link of inner?.querySelectorAll('a[href^="#"]') || []) {
      if (inner?.getElementById(link.getAttribute("href")?.slice(1) || "")) continue;
      const rule = this.writing.book?.numbers.find(({ number }) => number === link.textContent);
      if (!rule) link.removeAttribute("href");
      link.addEventListener("click", guarded(() => {
        const point = { line: rule?.line || 0, character: 0 };
        if (rule) this.writing.goTo({ file: rule.file, start: point, end: point });
      }));
    }
  }
}
