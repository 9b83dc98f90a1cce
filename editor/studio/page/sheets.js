// Keeps the text of each file in step with the program. Every change is sent at once, and none is ever dropped: where
// the file has moved on meanwhile, the designer is asked.
import { call, Refusal } from "./page.js";

export class Sheet {
  /**
   * @param {string} name
   * @param {Calls["sheet"]} content
   * @param {(state: State | null) => void} changed Is told of each answer, and of a clash.
   */
  constructor(name, content, changed) {
    this.name = name;
    this.revision = content.revision;
    this.changed = changed;
    const isTable = /\.[ct]sv$/i.test(name);
    this.doc = new CodeMirror.Doc(content.text, { name: "book", bare: isTable || /\.rules$/i.test(name) });
    this.unsent = false;
    /** @type {Promise<void> | null} */
    this.sending = null;
    /** Another tab, or another program, got in before what was typed here. */
    this.clash = false;
    this.doc.on("change", (_, change) => {
      if (change.origin === "outside") return;
      this.unsent = true;
      this.send().catch(() => changed(null));
    });
  }

  /** Whether what the program says of this file is of the text that is shown. */
  get inStep() {
    return !this.unsent && !this.sending;
  }

  /** @returns {Promise<void>} */
  send() {
    if (!this.sending && this.unsent && !this.clash) {
      // The changes of one operation go together.
      this.sending = Promise.resolve().then(() => this.sendAll());
    }
    return this.sending || Promise.resolve();
  }

  async sendAll() {
    /** @type {State | null} */
    let state = null;
    try {
      while (this.unsent) {
        this.unsent = false;
        const answer = await call("type", { file: this.name, revision: this.revision, text: this.doc.getValue() });
        this.revision = answer.revision;
        state = answer.state;
      }
    } catch (error) {
      this.unsent = true;
      this.clash = error instanceof Refusal && error.isConflict;
      if (!this.clash) throw error;
    } finally {
      this.sending = null;
    }
    this.changed(state);
  }

  /** @param {boolean} overTyping */
  async takeIn(overTyping = false) {
    const { text, revision } = await call("sheet", { file: this.name });
    if (!overTyping && (!this.inStep || revision <= this.revision)) return;
    this.revision = revision;
    this.unsent = this.clash = false;
    // Only the part that differs is replaced, so that the cursor stays. It can be undone like any edit.
    const old = this.doc.getValue();
    let head = 0;
    while (head < old.length && old[head] === text[head]) head += 1;
    let tail = 0;
    const most = Math.min(old.length, text.length) - head;
    while (tail < most && old[old.length - 1 - tail] === text[text.length - 1 - tail]) tail += 1;
    const [from, to] = [head, old.length - tail].map((index) => this.doc.posFromIndex(index));
    if (old !== text) this.doc.replaceRange(text.slice(head, text.length - tail), from, to, "outside");
  }

  /**
   * The text that is given up can be had back by undoing, or from the file that this gives.
   * @param {boolean} keepMine
   */
  async resolve(keepMine) {
    if (this.clash) {
      const mine = this.doc.getValue();
      await this.takeIn(true);
      if (keepMine) this.doc.replaceRange(mine, this.doc.posFromIndex(0), this.doc.posFromIndex(Infinity));
      await this.send();
      return "";
    }
    await this.send();
    const { copy } = await call("resolve", { file: this.name, keepMine });
    await this.takeIn();
    return copy;
  }
}
