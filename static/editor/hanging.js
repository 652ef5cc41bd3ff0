// Indentation has meaning, so a line that wraps hangs further in than it starts.
import { RangeSetBuilder, countColumn } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

const DEEPEST = 16;

const hangs = EditorView.decorations.compute(["doc"], ({ doc, tabSize }) => {
  /** @type {RangeSetBuilder<Decoration>} */
  const lines = new RangeSetBuilder();
  let from = 0;
  for (const text of doc.iterLines()) {
    const margin = countColumn(text, tabSize, text.length - text.trimStart().length);
    lines.add(from, from, Decoration.line({ attributes: { style: `--hang: ${Math.min(margin, DEEPEST) + 2}ch` } }));
    from += text.length + 1;
  }
  return lines.finish();
});

export const hangingLines = [EditorView.lineWrapping, hangs];
