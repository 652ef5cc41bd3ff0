// The script editor. The page loads this only when it is opened, and tells it what to underline.
import { acceptCompletion, autocompletion, completionKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, Prec } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { hangingLines } from "./hanging.js";
import { rulesLanguage } from "./language.js";
import { showManual } from "./manual.js";

/** A half-typed line is nearly always wrong, so its mark waits for a pause. */
const PAUSE_MS = 400;
/** After Escape, Tab leaves the editor for this long. */
const WAY_OUT_MS = 3000;

/** @type {import("@codemirror/state").AnnotationType<boolean>} */
const fromPage = Annotation.define();

/**
 * Lines and columns count from 1, in characters. A width of 0 is the whole line.
 * @typedef {{ line: number, column: number, width: number, is_error: boolean, text: string }} Mark
 */

class Editor {
  timer = 0;
  isGone = false;

  /**
   * @param {Element} parent
   * @param {string} doc
   * @param {(text: string) => void} onChange
   */
  constructor(parent, doc, onChange) {
    const extensions = [
      rulesLanguage,
      lineNumbers(),
      history(),
      bracketMatching(),
      indentOnInput(),
      // Enter always starts a new line, so that a name is never completed by accident.
      autocompletion({ defaultKeymap: false, icons: false }),
      Prec.high(keymap.of([{ key: "Tab", run: acceptCompletion }, ...completionKeymap.filter(({ key }) => key !== "Enter")])),
      keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
      // CodeMirror lets Tab out after Escape only if the completions had no use for that key.
      EditorView.domEventObservers({ keydown: ({ key }, view) => key === "Escape" && view.setTabFocusMode(WAY_OUT_MS) }),
      hangingLines,
      EditorView.contentAttributes.of({ "aria-label": "The script", "aria-describedby": "editor-keys", tabindex: "0" }),
      EditorView.updateListener.of((update) => {
        if (!update.docChanged || this.isGone) return;
        clearTimeout(this.timer);
        if (!update.transactions.some((change) => change.annotation(fromPage))) onChange(update.state.doc.toString());
      }),
    ];
    this.view = new EditorView({ parent, doc, extensions });
  }

  /**
   * Undo brings back what it replaces.
   * @param {string} insert
   */
  setText(insert) {
    const { doc } = this.view.state;
    if (this.view.state.toText(insert).eq(doc)) return;
    // A fix changes a line or two, and the reader's place is kept.
    const isSimilar = Math.abs(insert.length - doc.length) < 80 && insert.startsWith(doc.line(1).text);
    const anchor = isSimilar ? Math.min(this.view.state.selection.main.anchor, this.view.state.toText(insert).length) : 0;
    const top = isSimilar ? this.view.scrollDOM.scrollTop : 0;
    const annotations = [fromPage.of(true), isolateHistory.of("full")];
    this.view.dispatch({ changes: { from: 0, to: doc.length, insert }, annotations, selection: { anchor } });
    this.view.scrollDOM.scrollTop = top;
  }

  /** @param {Mark} mark */
  range({ line, column, width }) {
    const { doc } = this.view.state;
    const { from, to, text } = doc.line(Math.min(line, doc.lines));
    if (width === 0) return { from: to - text.trimStart().length, to };
    const after = (/** @type {number} */ count) => from + Array.from(text).slice(0, count).join("").length;
    return { from: after(column - 1), to: after(column - 1 + width) };
  }

  /** @param {Mark[]} marks */
  setMarks(marks) {
    const show = () => {
      const each = marks.map((mark) => ({
        ...this.range(mark),
        message: mark.text,
        severity: mark.is_error ? /** @type {const} */ ("error") : /** @type {const} */ ("warning"),
      }));
      this.view.dispatch(setDiagnostics(this.view.state, each));
    };
    clearTimeout(this.timer);
    this.timer = window.setTimeout(show, marks.length > 0 ? PAUSE_MS : 0);
  }

  /** @param {Mark} mark */
  goTo(mark) {
    this.view.dispatch({ selection: { anchor: this.range(mark).from }, scrollIntoView: true });
    this.view.focus();
  }

  /** @param {(script: string) => void} onTry */
  showManual(onTry) {
    showManual((script) => this.isGone || onTry(script));
  }

  /** Losing the focus is an event, which the page cannot take while it is removing the editor. */
  destroy() {
    this.isGone = true;
    clearTimeout(this.timer);
    setTimeout(() => this.view.destroy());
  }
}

Reflect.set(window, "SandtableEditor", Editor);
