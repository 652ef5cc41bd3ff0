// The language's manual, in a dialog. The build puts it here as HTML.

// @ts-expect-error -- esbuild defines it.
const HTML = /** @type {string} */ (MANUAL_HTML); // eslint-disable-line no-undef

/**
 * @param {string} label
 * @param {() => void} onClick
 */
function button(label, onClick) {
  const element = Object.assign(document.createElement("button"), { textContent: label });
  element.addEventListener("click", onClick);
  return element;
}

/** @param {(script: string) => void} tryExample */
export function showManual(tryExample) {
  const dialog = Object.assign(document.createElement("dialog"), { className: "manual", ariaLabel: "The rules language" });
  const body = Object.assign(document.createElement("article"), { innerHTML: HTML, tabIndex: 0 });
  for (const example of body.querySelectorAll("code.language-rules")) {
    const open = () => {
      dialog.close();
      tryExample(example.textContent ?? "");
    };
    example.parentElement?.after(button("Try it", open));
  }
  dialog.append(button("Close", () => dialog.close()), body);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
}
