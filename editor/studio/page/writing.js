// The editor: its files, completion, patterns, saving, conflicts, and the edits that a click makes.
import { defineColours } from "./colours.js";
import { Margins, position } from "./margins.js";
import { button, call, guarded, make, offer, part, the, toast } from "./page.js";
import { Sheet } from "./sheets.js";

export class Writing {
  /**
   * @param {Calls["language"]} language
   * @param {(state: State | null) => void} changed
   */
  constructor(language, changed) {
    defineColours(language.keywords);
    this.changed = changed;
    /** @type {Map<string, Sheet>} */
    this.sheets = new Map();
    /** @type {Book | null} */
    this.book = null;
    this.files = the("#files", HTMLSelectElement);
    this.editor = CodeMirror(part("#editor"), {
      theme: "book", lineNumbers: true, lineWrapping: true, matchBrackets: true, screenReaderLabel: "The book",
      extraKeys: { "Ctrl-Space": () => this.complete(), Tab: false, "Shift-Tab": false },
    });
    this.margins = new Margins(this.editor);
    this.editor.on("inputRead", (_, change) => {
      if (change.origin === "+input" && /^[\p{L}_.]$/u.test(change.text[0])) this.complete();
    });
    this.files.addEventListener("change", () => this.show(this.files.value));
    part("#reading").addEventListener("change", () => this.draw());
    part("#tidy").addEventListener("click", guarded(() => this.ask({ file: this.files.value })));
    part("#keep-mine").addEventListener("click", guarded(() => this.resolve(true)));
    part("#take-theirs").addEventListener("click", guarded(() => this.resolve(false)));
    const recipes = the("#recipes", HTMLSelectElement);
    const patterns = [{ title: "An empty block", code: "\n" }, ...language.recipes];
    recipes.append(...patterns.map(({ title, code }) => new Option(title, code)));
    recipes.addEventListener("change", () => {
      this.insert(recipes.value);
      recipes.value = "";
    });
  }

  get sheet() {
    return this.sheets.get(this.files.value);
  }

  get inStep() {
    return [...this.sheets.values()].every((sheet) => sheet.inStep);
  }

  async flush() {
    await Promise.all([...this.sheets.values()].map((sheet) => sheet.send()));
  }

  /** @param {Book} book */
  async update(book) {
    const isAnother = book.name !== this.book?.name;
    this.book = book;
    for (const { name, revision } of book.files) {
      const sheet = this.sheets.get(name);
      if (!sheet) this.sheets.set(name, new Sheet(name, await call("sheet", { file: name }), this.changed));
      else if (revision > sheet.revision && sheet.inStep) await sheet.takeIn();
    }
    offer(this.files, book.files.map(({ name, unsaved }) => [name, unsaved ? `${name} •` : name]));
    const clashing = book.files.find(({ name, conflict }) => conflict || this.sheets.get(name)?.clash);
    const wasHidden = part("#conflict").hidden;
    this.show(clashing && wasHidden ? clashing.name : isAnother ? book.name : this.files.value);
    part("#conflict").hidden = !clashing;
    this.clashing = clashing && this.sheets.get(clashing.name);
    if (clashing) {
      const { text, outside } = await call("sheet", { file: clashing.name });
      part("#conflict pre").textContent = this.clashing?.clash ? text : outside;
    }
    if (wasHidden !== !clashing) this.editor.refresh();
  }

  /** @param {string} name */
  show(name) {
    this.files.value = name;
    if (this.sheet && this.editor.getDoc() !== this.sheet.doc) {
      this.margins.clear();
      this.editor.swapDoc(this.sheet.doc);
    }
    this.draw();
  }

  draw() {
    const revision = this.book?.files.find(({ name }) => name === this.files.value)?.revision;
    if (!this.book || !this.sheet?.inStep || revision !== this.sheet.revision) return;
    this.margins.draw(this.book, this.files.value, the("#reading", HTMLInputElement).checked);
  }

  /**
   * @param {Place} place
   * @param {number} top The line to put at the top.
   */
  goTo(place, top = place.start.line - 3) {
    this.show(place.file);
    this.editor.getDoc().setCursor(position(place.start));
    this.editor.scrollTo(null, this.editor.heightAtLine(Math.max(0, top), "local") - 8);
    this.editor.scrollIntoView(position(place.start), 40);
    this.margins.light(place);
  }

  complete() {
    const doc = this.editor.getDoc();
    if (this.editor.state.completionActive || !this.editor.getStateAfter(doc.getCursor().line, true).inBlock) return;
    const hint = async () => {
      await this.flush();
      const to = doc.getCursor();
      const typed = /[\p{L}\p{M}\p{N}_]*$/u.exec(doc.getLine(to.line)?.slice(0, to.ch) || "")?.[0] || "";
      const all = await call("complete", { file: this.files.value, line: to.line, character: to.ch });
      const matches = all.filter(({ text }) => text.startsWith(typed));
      // A whole word is left alone, or Enter after it would pick a longer one.
      const list = (matches.some(({ text }) => text === typed) ? [] : matches).map(({ text, kind }) => ({
        text, render: (/** @type {HTMLElement} */ item) => item.append(text, make("small", "", kind)),
      }));
      return { list, from: { line: to.line, ch: to.ch - typed.length }, to };
    };
    this.editor.showHint({ hint: () => hint().catch(() => null), completeSingle: false });
  }

  /**
   * Puts code after the cursor's line, in a block of its own if that is prose.
   * @param {string} code
   */
  insert(code) {
    const doc = this.editor.getDoc();
    const { line } = doc.getCursor();
    const bare = this.editor.getStateAfter(line, true).inBlock;
    const text = bare ? `\n${code.trimEnd()}` : `\n\n\`\`\`rules\n${code}\`\`\`\n`;
    doc.replaceRange(text, { line, ch: doc.getLine(line)?.length || 0 });
    doc.setCursor({ line: line + (bare ? 1 : 3), ch: 0 });
    this.editor.focus();
  }

  /**
   * Makes the edits that the program gives for this request.
   * @param {object} request
   */
  ask(request) {
    return this.mend(() => call("edit", request));
  }

  /** @param {() => Promise<Mend | undefined>} fetchMend */
  async mend(fetchMend) {
    await this.flush();
    const revisions = () => [...this.sheets.values()].map((sheet) => sheet.revision).join();
    const before = revisions();
    const mend = await fetchMend();
    if (!mend || !this.inStep || revisions() !== before) throw new Error("The book changed meanwhile. Try again.");
    if (mend.edits.length === 0) return toast("There was nothing to change.");
    const { place: first } = mend.edits[0];
    const edited = [...new Set(mend.edits.map(({ place }) => place.file))].flatMap((file) => {
      const doc = this.sheets.get(file)?.doc;
      if (!doc) return [];
      const edits = mend.edits.filter(({ place }) => place.file === file);
      edits.sort(({ place: a }, { place: b }) => b.start.line - a.start.line || b.start.character - a.start.character);
      doc.changeGeneration(true);
      // Edits with one starred origin are undone together.
      for (const { place, text } of edits) doc.replaceRange(text, position(place.start), position(place.end), "*mend");
      return [{ doc, generation: doc.changeGeneration(true) }];
    });
    const last = { line: first.start.line + mend.edits[0].text.trimEnd().split("\n").length - 1, character: 0 };
    if (mend.kind !== "layout") this.goTo({ ...first, end: last });
    const undo = () => {
      if (!edited.every(({ doc, generation }) => doc.isClean(generation))) throw new Error("Undo with Ctrl-Z now.");
      for (const { doc } of edited) doc.undo();
      toast("Undone.");
    };
    toast(`${mend.title}: done.`, button("", undo, "Undo"));
  }

  async save() {
    await this.flush();
    for (const { name } of this.book?.files || []) {
      if (this.sheets.get(name)?.clash) throw new Error(`${name} was changed elsewhere, so it was not saved.`);
      const { notice } = await call("save", { file: name });
      if (notice) toast(notice);
    }
  }

  /** @param {boolean} keepMine */
  async resolve(keepMine) {
    const copy = await this.clashing?.resolve(keepMine);
    toast(copy ? `The text that you gave up is kept in \`${copy}\`.` : "Ctrl-Z brings back the text that you gave up.");
    this.changed(null);
  }
}
