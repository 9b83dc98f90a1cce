// What the program sends (see ../views.cpp and ../table.cpp), and the part of CodeMirror that the page uses.

interface Point { line: number; character: number }
interface Place { file: string; start: Point; end: Point }
interface Finding { key: string; level: string; message: string; citation: string; place: Place; paragraph: number }
interface Mistake { message: string; place: Place }
interface ReadBack { place: Place; lines: { text: string; depth: number; assumed: string }[] }
interface Names { plays: string[]; setups: string[]; players: string[]; varied: string[] }
interface FileState { name: string; revision: number; unsaved: boolean; conflict: boolean }
interface Task { number: number; running: boolean; failure: string; promises: { text: string; proved: boolean }[] }
interface Book {
  name: string;
  edition: number;
  files: FileState[];
  mistakes: Mistake[];
  numbers: { number: string; file: string; line: number }[];
  names: Names | null;
  readBacks: ReadBack[] | null;
  check: { done: boolean; verdict: string; notes: string[]; findings: Finding[] } | null;
  failure: string;
  effort: number;
  task: Task;
}
interface Work { activity: string; states: number; runs: number }
interface State { version?: number; book?: Book | null; progress: { check: Work | null; task: Work | null } }
interface Mend { kind: string; title: string; edits: { place: Place; text: string }[] }
interface Lint { verdict: string; notices: string[]; findings: { level: string; message: string; citation: string }[] }

interface Move { faces?: number[]; option?: string; luck?: number }
interface NamedValue { name: string; value: string }
interface Question {
  text: string;
  dice?: { faces: number[]; lying: number[]; wanted: number };
  lot?: boolean;
  options?: { code: string; text: string }[];
  missing?: { text: string; why: string }[];
}
interface Table {
  units: { code: string; name: string; side: string; fields: NamedValue[] }[];
  variables: NamedValue[];
  piles: { title: string; cards: NamedValue[] }[];
  maps: string;
  events: { text: string; citation: string; defect: boolean }[];
  rulings: { verdict: string; rules: string[] }[];
  moves: Move[];
  question: Question;
  cut: boolean;
}

interface Calls {
  state: State;
  task: State;
  offers: { folder: string; books: string[]; games: { name: string; title: string }[] };
  language: { keywords: string[]; recipes: { title: string; code: string }[] };
  import: { book: string; lint: Lint | null };
  sheet: { text: string; revision: number; outside: string | null };
  type: { revision: number; state: State };
  save: { notice: string };
  resolve: { copy: string };
  complete: { text: string; kind: string }[];
  mends: Mend[];
  edit: Mend;
  play: Table;
  open: object;
  effort: object;
}

declare namespace CodeMirror {
  interface Position { line: number; ch: number }
  interface Clearable { clear(): void }
  interface Stream {
    string: string;
    sol(): boolean;
    match(pattern: RegExp): string[] | null;
    next(): void;
    skipToEnd(): void;
  }
  interface Mode<S> { startState(): S; token(stream: Stream, state: S): string | null; indent(state: S, after: string): unknown }
  interface Doc {
    getValue(): string;
    getLine(line: number): string | undefined;
    lineCount(): number;
    getCursor(): Position;
    setCursor(position: Position): void;
    posFromIndex(index: number): Position;
    replaceRange(text: string, from: Position, to?: Position, origin?: string): void;
    changeGeneration(closeEvent: boolean): number;
    isClean(generation: number): boolean;
    undo(): void;
    markText(from: Position, to: Position, options: object): Clearable;
    addLineWidget(line: number, node: HTMLElement): Clearable;
    addLineClass(line: number, where: string, name: string): object;
    removeLineClass(line: object, where: string, name: string): void;
    on(event: "change", listener: (doc: Doc, change: { origin?: string }) => void): void;
  }
  interface Editor {
    getDoc(): Doc;
    swapDoc(doc: Doc): void;
    operation(work: () => void): void;
    refresh(): void;
    focus(): void;
    scrollTo(x: null, y: number): void;
    heightAtLine(line: number, mode: "local"): number;
    scrollIntoView(position: Position, margin: number): void;
    getStateAfter(line: number, precise: boolean): { inBlock: boolean };
    showHint(options: object): void;
    state: { completionActive?: object };
    on(event: "inputRead", listener: (editor: Editor, change: { text: string[]; origin: string }) => void): void;
  }
  const Doc: new (text: string, mode: object) => Doc;
  const Pass: unknown;
  function defineMode<S>(name: string, make: (config: object, options: { bare: boolean }) => Mode<S>): void;
}
declare function CodeMirror(parent: HTMLElement, options: object): CodeMirror.Editor;
