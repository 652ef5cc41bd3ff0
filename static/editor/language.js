// The rules language, as far as the editor needs it: colours, indentation and names to complete.
import { HighlightStyle, StreamLanguage, indentService, indentUnit, syntaxHighlighting, syntaxTree } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const KEYWORDS = "if elif else while for in break continue pass def return global and or not".split(" ");
// These are words of the language only where they open a line.
const OPENINGS = "rules about input section unit roster army battle each end measure track headline aim say".split(" ");
const METHODS = ["append", "pop", "remove", "count", "index", "items", "keys", "values"];

/** @type {Record<string, string>} */
const FUNCTIONS = {
  d: "(sides)",
  roll: "(n, sides): a list, highest first",
  pool: "(n, roll): a list, highest first",
  highest: "(k, list): keeps the best k",
  lowest: "(k, list): keeps the worst k",
  groups: "(list): [size, face], largest first",
  straight: "(list): the longest run",
  without: "(list, other): cancels equal items",
  explode: "(d10): adds again on its highest",
  reroll: "(d6, [1, 2]): once more on those",
  count: "(n, condition): successes",
  total: "(n, value): the sum",
  chance: "(percent)",
  pick: "(list): one item",
  draw: "(list): removes one item",
  choose: '(side, options, "Label"): the best option',
  copies: "(unit, n)",
  min: "(a, b)",
  max: "(a, b)",
  abs: "(x)",
  floor: "(x): rounds down",
  ceil: "(x): rounds up",
  round: "(x): halves go up",
  sum: "(list)",
  any: "(list)",
  all: "(list)",
  len: "(list)",
  sorted: "(list)",
  range: "(n): 0 to n − 1",
  zip: "(list, list): pairs them off",
  enumerate: "(list): [place, item]",
  reversed: "(list)",
  sqrt: "(x)",
};

const NAME = /^[\p{L}_][\p{L}\p{N}_]*/u;
const TEXT = /^f?(?:"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?|[“„][^”“"]*[”“"]?|‘[^’]*’?)/;

/** @param {import("@codemirror/language").StringStream} stream */
function token(stream) {
  const before = stream.string.slice(Math.max(0, stream.pos - 200), stream.pos);
  if (stream.eatSpace()) return null;
  if (stream.match(/^#.*/)) return "comment";
  if (stream.match(TEXT)) return "string";
  if (stream.match(/^\d*d(?:(?:\d+|f)(?:!(?!=))?(?:[kd][hl]\d*)?(?![\p{L}\p{N}_])|(?=\())/iu)) return "atom";
  if (stream.match(/^\d[\d_]*(?:\.\d+)?/)) return "number";
  if (!stream.match(NAME)) {
    stream.next();
    return null;
  }
  const [word, after] = [stream.current(), stream.string.slice(stream.pos, stream.pos + 20)];
  const opensLine = /(?:^|:)\s*$/.test(before) && !/^\s*(?:[-+*/%]*=|[.,])/.test(after);
  const isOfLine = (/^(?:like|from|up|to)$/.test(word) && /^(?:unit|army|battle)\s+\p{L}/u.test(before)) || (word === "from" && /^battle\s+$/.test(before)) || (word === "folded" && /^\s*section\b/.test(before)) || (/^(?:most|least)$/.test(word) && /^\s*aim\s+$/.test(before)) || (word === "turn" && /^each\s+$/.test(before));
  if (KEYWORDS.includes(word) || (opensLine && OPENINGS.includes(word)) || isOfLine) return "keyword";
  if (/^(?:true|false)$/i.test(word)) return "number";
  return after.startsWith("(") ? "labelName" : "variableName";
}

/**
 * Every name in the text, so that completion works while the script is broken.
 * @param {import("@codemirror/autocomplete").CompletionContext} context
 */
function complete(context) {
  const word = context.matchBefore(/[\p{L}\p{N}_]*/u);
  if (!word || /^\d|^[dD]\d*$/.test(word.text)) return null;
  const { state } = context;
  const isField = /[^\d.]\.$/.test(state.sliceDoc(Math.max(0, word.from - 2), word.from));
  const isInBraces = context.matchBefore(/\{[^}]*/) !== null;
  const kind = syntaxTree(state).resolveInner(context.pos, -1).name;
  if (kind === "comment" || (kind === "string" && !isInBraces) || !(word.text || isField || context.explicit)) return null;

  const code = `${state.sliceDoc(0, word.from)} ${state.sliceDoc(word.to)}`.replace(/"[^"\n]*"|'[^'\n]*'|#.*/g, "");
  const all = (/** @type {string} */ text, /** @type {RegExp} */ pattern) => Array.from(text.matchAll(pattern), (match) => match[1]);
  const units = all(code, /^(unit\s.*(?:\n(?:[ \t].*)?)*)/gm).join("\n");
  const fields = all(units, /^\s+(?:input\s+)?([\p{L}_][\p{L}\p{N}_]*)\s*=/gmu);
  const names = all(code.replace(/^unit\s+(\S+).*(?:\n(?:[ \t].*)?)*/gm, "$1\n"), /(?<![\p{L}\p{N}_.])([\p{L}_][\p{L}\p{N}_]*)/gu);
  const words = [...KEYWORDS, ...OPENINGS, ...Object.keys(FUNCTIONS), "True", "False", "turn", "folded"];
  const own = (isField ? fields : names).filter((name) => !/^[dD]\d+$/.test(name));
  const options = [...new Set([...own, ...(isField ? METHODS : words)])].map((label) => ({
    label,
    detail: !isField && Object.hasOwn(FUNCTIONS, label) ? FUNCTIONS[label] : undefined,
    boost: words.includes(label) || METHODS.includes(label) ? 0 : 1,
  }));
  return { from: word.from, options, validFor: /^[\p{L}_][\p{L}\p{N}_]+$/u };
}

/**
 * A line after a colon goes in, one after `end` or `return` comes out, and `else` finds its `if`.
 * @param {import("@codemirror/language").IndentContext} context
 * @param {number} position
 */
function indentation(context, position) {
  const above = [];
  for (let line = context.lineAt(position); line.from > 0 && above.length < 200; ) {
    line = context.lineAt(line.from === context.simulatedBreak ? line.from : line.from - 1, -1);
    const code = line.text.replace(/"[^"]*"|'[^']*'/g, '""').replace(/#.*/, "").trimEnd();
    if (code) above.push({ code, margin: context.countColumn(code, code.search(/\S/)) });
    if (line.from === context.simulatedBreak) break;
  }
  if (above.length === 0) return 0;
  const [{ code, margin }, text] = [above[0], context.textAfterPos(position)];
  if (/^\s*(?:else|elif)\b/.test(text)) {
    let limit = Math.min(margin, context.lineIndent(position));
    for (const line of above) {
      if (line.margin <= limit && /^\s*(?:if|elif)\b/.test(line.code)) return line.margin;
      limit = Math.min(limit, line.margin - 1);
    }
    return null;
  }
  if (/[:[({]$/.test(code)) return margin + (/^\s*[\])}]/.test(text) ? 0 : context.unit);
  return /^\s*(?:end\s+[^\s=]|return\b|break$|continue$|pass$)/.test(code) ? Math.max(0, margin - context.unit) : margin;
}

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--third)", fontWeight: "600" },
  { tag: tags.atom, color: "var(--b-text)", fontWeight: "700" },
  { tag: [tags.number, tags.labelName], color: "var(--a)" },
  { tag: tags.string, color: "var(--accent)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
]);

const languageData = {
  autocomplete: complete,
  commentTokens: { line: "#" },
  indentOnInput: /^\s*(?:else:|elif )$/,
};

export const rulesLanguage = [
  StreamLanguage.define({ name: "rules", token, languageData }),
  syntaxHighlighting(colours),
  indentUnit.of("    "),
  indentService.of(indentation),
];
