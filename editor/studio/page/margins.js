// What is drawn into the text: mistakes, the marks of findings, and each block's read-back.
import { make, phrase } from "./page.js";

/** @param {Point} point */
export function position({ line, character }) {
  return { line, ch: character };
}

export class Margins {
  /** @param {CodeMirror.Editor} editor */
  constructor(editor) {
    this.editor = editor;
    /** @type {Map<string, { key: string, drawn: CodeMirror.Clearable[] }>} */
    this.layers = new Map();
  }

  clear() {
    for (const name of this.layers.keys()) this.layer(name, [], () => []);
  }

  /**
   * Draws a layer afresh, unless it is as it was.
   * @template T
   * @param {string} name
   * @param {T[]} items
   * @param {(item: T, doc: CodeMirror.Doc) => CodeMirror.Clearable[]} draw
   */
  layer(name, items, draw) {
    const key = JSON.stringify(items);
    const old = this.layers.get(name);
    if (old?.key === key) return;
    this.editor.operation(() => {
      for (const drawn of old?.drawn || []) drawn.clear();
      this.layers.set(name, { key, drawn: items.flatMap((item) => draw(item, this.editor.getDoc())) });
    });
  }

  /**
   * The read-backs stay while there are no newer, or the text would jump at each key.
   * @param {Book} book
   * @param {string} file
   * @param {boolean} readBack
   */
  draw(book, file, readBack) {
    const here = (/** @type {{ place: Place }} */ item) => item.place.file === file;
    this.layer("mistakes", book.mistakes.filter(here), ({ place, message }, doc) => [
      doc.markText(position(place.start), position(place.end), { className: "marked mistake" }),
      doc.addLineWidget(place.start.line, make("div", "remark mistake", ...phrase(message))),
    ]);
    const open = (book.check?.findings || []).filter((finding) => here(finding) && finding.level !== "accepted");
    this.layer("findings", open, ({ place, level, message }, doc) => {
      const end = place.end.line > place.start.line ? { line: place.start.line, ch: Infinity } : position(place.end);
      const style = { className: `marked ${level}`, attributes: { title: message } };
      return [doc.markText(position(place.start), end, style)];
    });
    if (readBack && !book.readBacks) return;
    this.layer("read-backs", readBack ? (book.readBacks || []).filter(here) : [], ({ place, lines }, doc) => {
      const sentences = lines.map(({ text, depth, assumed }) => {
        const sentence = make("p", "", ...phrase(text), assumed ? ` (Assumed: ${assumed})` : "");
        sentence.style.marginLeft = `${1.2 * depth}rem`;
        return sentence;
      });
      const fenced = /^[\s>]*(```|~~~)/.test(doc.getLine(place.end.line + 1) || "");
      return [doc.addLineWidget(place.end.line + (fenced ? 1 : 0), make("div", "read-back", ...sentences))];
    });
  }

  /** @param {Place} place */
  light({ start, end }) {
    const lines = Array.from({ length: Math.min(end.line - start.line + 1, 30) }, (_, at) => start.line + at);
    this.layer("light", [], () => []);
    this.layer("light", lines, (line, doc) => {
      const handle = doc.addLineClass(line, "background", "shown");
      return [{ clear: () => handle && doc.removeLineClass(handle, "background", "shown") }];
    });
  }
}
