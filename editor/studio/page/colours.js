// Tells CodeMirror how to colour and indent a book: Markdown with `rules` blocks, or a bare .rules file.

/** @typedef {{ inBlock: boolean, fence: string, depth: number, margin: number }} Reading */

/**
 * @param {CodeMirror.Stream} stream
 * @param {Reading} state
 * @param {Set<string>} keywords
 */
function codeToken(stream, state, keywords) {
  if (stream.match(/^\/\/.*/)) return "comment";
  if (stream.match(/^"(?:[^"\\]|\\.)*"?|^[“„«][^”“»]*[”“»]?/)) return "string";
  if (stream.match(/^\d*[dD]\d+\b|^#?\d+/)) return "number";
  const word = stream.match(/^[\p{L}_][\p{L}\p{M}\p{N}_]*/u);
  if (word) return keywords.has(word[0]) ? "keyword" : "";
  if (stream.match(/^\{/)) state.depth += 1;
  else if (stream.match(/^\}/)) state.depth = Math.max(0, state.depth - 1);
  else stream.next();
  return "";
}

/**
 * Passes a line that opens or closes a fenced block, and gives its style.
 * @param {CodeMirror.Stream} stream
 * @param {Reading} state
 */
function fenceToken(stream, state) {
  const line = /^([\s>]*(?:[-*+]\s+|\d+[.)]\s+)?)(`{3,}|~{3,})\s*(\S*)/.exec(stream.string);
  if (!line || (state.fence && (!line[2].startsWith(state.fence) || line[3]))) return null;
  state.inBlock = !state.fence && line[3].toLowerCase() === "rules";
  state.fence = state.fence ? "" : line[2];
  state.depth = 0;
  state.margin = line[1].length;
  stream.skipToEnd();
  return "fence line-code line-background-code";
}

/** @param {string[]} words */
export function defineColours(words) {
  const keywords = new Set(words);
  CodeMirror.defineMode("book", (_, { bare }) => ({
    /** @returns {Reading} */
    startState: () => ({ inBlock: bare, fence: "", depth: 0, margin: 0 }),
    token(stream, state) {
      const fence = !bare && stream.sol() && fenceToken(stream, state);
      if (fence) return fence;
      if (state.inBlock) return `${codeToken(stream, state, keywords)} line-code${bare ? "" : " line-background-code"}`;
      stream.skipToEnd();
      return state.fence ? "line-code" : /^#+\s/.test(stream.string) ? "header" : null;
    },
    indent(state, after) {
      const depth = Math.max(0, state.depth - (after.startsWith("}") ? 1 : 0));
      return state.inBlock ? state.margin + 2 * depth : CodeMirror.Pass;
    },
    electricChars: "}",
  }));
}
