// Says so when the page's own WebAssembly is missing, fails to load or crashes.
// Kept to old syntax, because the browsers that need it are old.
(function () {
  "use strict";

  /** @param {string} message */
  function show(message) {
    if (document.readyState === "loading") {
      document.addEventListener("DOMContentLoaded", function () {
        show(message);
      });
      return;
    }
    var box = document.getElementById("broken");
    if (!box || !box.hidden) return;
    box.children[0].textContent = message;
    box.children[1].addEventListener("click", function () {
      location.reload();
    });
    box.hidden = false;
  }

  if (typeof WebAssembly !== "object") {
    show("Sandtable needs WebAssembly, which this browser lacks or has turned off.");
    return;
  }

  // Capturing also catches a script that does not load.
  window.addEventListener(
    "error",
    function (event) {
      var hasStarted = document.getElementById("results") !== null;
      if (event.error instanceof WebAssembly.RuntimeError) {
        show("Sandtable has met a fault of its own. Your values are kept in the address.");
      } else if (!hasStarted && (event.error || event.target instanceof HTMLScriptElement)) {
        show("Sandtable could not be loaded. Check your connection.");
      }
    },
    true,
  );
})();
