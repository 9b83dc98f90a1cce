// The forms for odds, changes and promises, and what comes of them. One such task runs at a time.
import { button, call, dress, guarded, inWords, make, offer, part, phrase, the } from "./page.js";

/** @param {Work} work */
export function progressText({ activity, states, runs }) {
  const counts = [[states, "situations"], [runs, "battles"]].filter(([count]) => count);
  return [activity || "working", ...counts.map(([count, what]) => `${count.toLocaleString("en")} ${what}`)].join(", ");
}

/** @param {FormData} form */
function oddsRequest(form) {
  const [way, who = ""] = String(form.get("players")).split(":");
  const sampled = way === "search" || way === "random";
  return {
    play: form.get("play"), setup: form.get("setup"), bestFor: who, players: sampled ? way : "",
    samples: way === "search" ? 1000 : sampled ? 20000 : 0,
    vary: [form.get("first"), form.get("second")].map((axis) => String(axis).trim()).filter((axis) => axis),
  };
}

export class Tasks {
  /**
   * @param {import("./writing.js").Writing} writing
   * @param {(state: State) => void} changed
   */
  constructor(writing, changed) {
    this.writing = writing;
    /** @type {{ kind: string, number: number } | null} */
    this.awaited = null;
    this.edition = 0;
    for (const kind of ["odds", "changes", "promises"]) {
      const form = the(`#${kind} form`, HTMLFormElement);
      form.addEventListener("submit", guarded(async () => {
        await writing.flush();
        const data = new FormData(form);
        const state = await call("task", { kind, since: data.get("since"), ...(kind === "odds" && oddsRequest(data)) });
        if (this.awaited) part(`#${this.awaited.kind} .product`).replaceChildren();
        this.awaited = { kind, number: state.book?.task.number || 0 };
        this.showProgress({ activity: "", states: 0, runs: 0 });
        changed(state);
      }));
    }
  }

  /** @param {Work | null} work */
  showProgress(work) {
    if (!work || !this.awaited) return;
    part(`#${this.awaited.kind} .product`).replaceChildren(make("p", "aside", ...phrase(`${progressText(work)}…`)));
  }

  /** @param {Book} book */
  update({ names, task, edition }) {
    if (names) this.fillForm(names);
    if (edition !== this.edition) {
      for (const frame of document.querySelectorAll(".product iframe")) {
        frame.previousElementSibling?.remove();
        frame.before(make("p", "banner warning", "The book has been edited since."));
      }
    }
    this.edition = edition;
    if (!this.awaited || task.number !== this.awaited.number || task.running) return;
    const product = part(`#${this.awaited.kind} .product`);
    if (task.failure) {
      product.replaceChildren(make("p", "banner error", ...phrase(`${task.failure}.`)));
    } else if (this.awaited.kind === "promises") {
      product.replaceChildren(this.promiseList(task.promises));
    } else {
      const frame = document.createElement("iframe");
      frame.title = `The ${this.awaited.kind}`;
      frame.src = `/task?number=${task.number}`;
      frame.addEventListener("load", () => dress(frame));
      product.replaceChildren(frame);
    }
    this.awaited = null;
  }

  /** @param {Names} names */
  fillForm({ plays, setups, players, varied }) {
    const select = (/** @type {string} */ name) => the(`#odds [name="${name}"]`, HTMLSelectElement);
    offer(select("play"), plays.map(inWords));
    offer(select("setup"), setups.length ? setups.map(inWords) : [["", "its start"]]);
    offer(select("players"), [
      ["all", "choose in every way (exact)"],
      ...players.map((player) => [`best:${player}`, `play best, for ${inWords(player)[1]} (exact)`]),
      ["search", "search ahead (estimate)"],
      ["random", "choose at random (estimate)"],
    ]);
    part("#varied").replaceChildren(...varied.map((name) => new Option(name)));
  }

  /** @param {Task["promises"]} promises */
  promiseList(promises) {
    if (promises.length === 0) return make("p", "", "None was found that the book does not make already.");
    return make("ul", "", ...promises.map(({ text, proved }) => {
      const add = button("", () => this.writing.ask({ promise: text }), "Add it");
      return make("li", "item note", make("small", "", proved ? "Proved" : "Only tested"), make("pre", "", text), add);
    }));
  }
}
