// Says so when the page's own WebAssembly is missing, fails to load or crashes.
// It is outside the build's folder, so that a page from before the latest release still finds it.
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

  /** A new release takes the last one's files away. The address holds the visitor's work, so nothing is lost. */
  function reloadIfOutdated() {
    var boot = document.querySelector("script[src^='build-']");
    var ours = boot && boot.getAttribute("src");
    if (!ours) return;
    fetch(location.pathname + location.search, { cache: "reload" })
      .then(function (response) {
        return response.text();
      })
      .then(function (page) {
        if (page.indexOf('src="build-') >= 0 && page.indexOf(String(ours)) < 0) location.reload();
      })
      .catch(function () {});
  }
  window.addEventListener("sandtable-missing", reloadIfOutdated);

  // Capturing also catches a script that does not load.
  window.addEventListener(
    "error",
    function (event) {
      var hasStarted = document.getElementById("results") !== null;
      if (event.target instanceof HTMLScriptElement || (event.error && !hasStarted)) reloadIfOutdated();
      if (event.error instanceof WebAssembly.RuntimeError) {
        show("Sandtable has met a fault of its own. Your values are kept in the address.");
      } else if (!hasStarted && (event.error || event.target instanceof HTMLScriptElement)) {
        show("Sandtable could not be loaded. Check your connection.");
      }
    },
    true,
  );
})();
