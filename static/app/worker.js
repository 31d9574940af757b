// The page names the bindings and sends the code, so that it alone downloads, caches and retries.
const bindings = import(`./${self.name}.js`);

/** @param {MessageEvent<Blob>} event */
function start(event) {
  bindings.then((module) => module.default({ module_or_path: event.data.arrayBuffer() })).catch(reportError);
}

addEventListener("message", start, { once: true });
