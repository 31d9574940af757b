// Written in ES5, so that a browser too old for Hee can still say so.
(function () {
  "use strict";

  /** @param {string} text @param {boolean} canRetry */
  function fail(text, canRetry) {
    var message = document.getElementById("boot-message");
    var hint = document.getElementById("boot-hint");
    var retry = document.getElementById("boot-retry");
    if (!message || !hint || !retry) return;
    message.textContent = text;
    hint.hidden = true;
    retry.hidden = !canRetry;
    retry.onclick = function () { location.reload(); };
  }

  function hasSimd() {
    // A module whose one function returns a 128-bit value.
    var module = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];
    return typeof WebAssembly === "object" && WebAssembly.validate(new Uint8Array(module));
  }

  function hasModuleWorkers() {
    var asked = false;
    try {
      // The invalid answer stops the call before any worker starts.
      new Worker("", { get type() { asked = true; return /** @type {WorkerType} */ ("probe"); } }).terminate();
    } catch (expected) {
      return asked;
    }
    return asked;
  }

  if (!hasSimd() || !hasModuleWorkers()) {
    fail(
      "This browser is too old to run Hee. It needs Chrome 97, Firefox 114, Safari 16.4 or later. " +
        "このブラウザは古いため Hee を実行できません。",
      false
    );
    return;
  }
  function failToLoad() {
    fail("Hee could not be loaded. Hee を読み込めませんでした。", true);
  }
  var start = document.createElement("script");
  start.type = "module";
  var folder = /** @type {HTMLScriptElement} */ (document.currentScript).src.replace("boot.js", "");
  // Started here and not by a preload link, which Safari would fetch a second time.
  Object.assign(window, { pageCode: fetch(folder + "page_bg.wasm") });
  start.src = folder + "start.js";
  start.onerror = failToLoad;
  addEventListener("error", failToLoad);
  document.head.appendChild(start);
})();
