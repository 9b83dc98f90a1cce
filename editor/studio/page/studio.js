// Starts the page, follows the program's state, and hands it to the parts.
import { Findings, showLint } from "./findings.js";
import { button, call, dress, guarded, part, the, toast } from "./page.js";
import { PlayTable } from "./table.js";
import { progressText, Tasks } from "./tasks.js";
import { Writing } from "./writing.js";

class Studio {
  /** @param {Calls["language"]} language */
  constructor(language) {
    this.version = 0;
    /** @type {Book | null} */
    this.book = null;
    /** The parts are updated one state after another. */
    this.updating = Promise.resolve();
    const changed = (/** @type {State | null} */ state) => this.take(state);
    this.writing = new Writing(language, changed);
    this.findings = new Findings(this.writing);
    this.table = new PlayTable(this.writing);
    this.tasks = new Tasks(this.writing, changed);
    this.listen();
  }

  listen() {
    const save = guarded(() => this.writing.save());
    part("#save").addEventListener("click", save);
    addEventListener("keydown", (event) => (event.ctrlKey || event.metaKey) && event.key === "s" && save(event));
    addEventListener("beforeunload", (event) => this.writing.inStep || event.preventDefault());
    part("#books").addEventListener("click", guarded(() => (part("#start").hidden ? this.offer() : this.showDesk())));
    const tabs = document.querySelectorAll('[role="tab"]');
    const select = (/** @type {Element} */ chosen) => {
      for (const tab of tabs) {
        tab.setAttribute("aria-selected", String(tab === chosen));
        part(`#${tab.getAttribute("aria-controls")}`).hidden = tab !== chosen;
      }
      this.take(null);
    };
    for (const tab of tabs) tab.addEventListener("click", () => select(tab));
    select(tabs[0]);
    const file = the("#file", HTMLInputElement);
    file.addEventListener("change", guarded(() => this.import(file.files?.[0]).finally(() => (file.value = ""))));
    // Before the editor, which would paste the file's bytes.
    for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
      addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        document.body.classList.toggle("dragging", type === "dragover");
        const dropped = event.dataTransfer.files[0];
        if (type === "drop") guarded(() => this.import(dropped))();
      }, true);
    }
  }

  async offer() {
    const { folder, books, games } = await call("offers");
    const tile = (/** @type {string} */ title, /** @type {object} */ request) => button("", async () => {
      await call("open", request);
      await this.opened(null);
    }, title);
    part("#own").hidden = books.length === 0;
    part("#own h2").textContent = `Open a book in “${folder}”`;
    part("#own .tiles").replaceChildren(...books.map((book) => tile(book, { book })));
    part("#games .tiles").replaceChildren(...games.map(({ name, title }) => tile(title, { game: name })));
    part("#start").hidden = false;
    part("#desk").hidden = true;
    part("#books").hidden = !this.book;
  }

  showDesk() {
    if (!this.book) return;
    part("#start").hidden = true;
    part("#desk").hidden = part("#books").hidden = false;
    this.writing.editor.refresh();
  }

  /** @param {File | undefined} file */
  async import(file) {
    if (!file) return;
    toast(`Reading \`${file.name}\`…`);
    const { book, lint } = await call("import", file);
    toast(`It is now the book \`${book}\`.`);
    await this.opened(lint);
  }

  /** @param {Lint | null} lint */
  async opened(lint) {
    await this.take(await call("state", { version: 0 }));
    showLint(lint);
    this.showDesk();
  }

  /**
   * With no state, or one that is not the latest, the parts are shown the book that they have again.
   * @param {State | null} state
   */
  take(state) {
    if (state?.version && state.version > this.version) {
      this.version = state.version;
      this.book = state.book || null;
    }
    if (state) {
      const work = state.progress.check;
      part("#status").textContent = [this.book?.name, work && `${progressText(work)}…`].filter(Boolean).join(" · ");
      this.tasks.showProgress(state.progress.task);
    }
    if (!state || state.version) this.updating = this.updating.then(() => guarded(() => this.update())());
    return this.updating;
  }

  async update() {
    const { book } = this;
    if (!book) return;
    const unsaved = book.files.some((file) => file.unsaved);
    document.title = `${unsaved ? "• " : ""}${book.name} · Ruleproof`;
    const save = the("#save", HTMLButtonElement);
    save.hidden = false;
    save.disabled = !unsaved;
    save.textContent = unsaved ? "Save" : "Saved";
    part("#report").hidden = !book.check?.done;
    this.findings.update(book);
    this.tasks.update(book);
    await this.writing.update(book);
    await this.table.update(book);
  }

  async follow() {
    for (;;) {
      try {
        await this.writing.flush();
        await this.take(await call("state", { version: this.version }));
        part("#lost").hidden = true;
      } catch (error) {
        part("#lost").hidden = false;
        part("#lost span").textContent = error instanceof Error ? error.message : "";
        await new Promise((resume) => setTimeout(resume, 1000));
      }
    }
  }
}

function followTheme() {
  const root = document.documentElement;
  const dark = matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = localStorage.getItem("theme") || (dark ? "dark" : "light");
  part("#theme").addEventListener("click", () => {
    root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
    localStorage.setItem("theme", root.dataset.theme);
    document.querySelectorAll("iframe").forEach(dress);
  });
}

async function start() {
  // The cookie has the secret now, and it should not be copied with the address.
  history.replaceState(null, "", "/");
  followTheme();
  const studio = new Studio(await call("language"));
  await studio.opened(null);
  if (!studio.book) await studio.offer();
  await studio.follow();
}

guarded(start)();
