// Runs the engine off the page's thread. bindings/wasm defines the messages that it posts.

/** @typedef {{memory: WebAssembly.Memory, answer_request: (length: number) => void}} Exports */

let request = new Uint8Array();
/** @type {Exports} */
let engine;

/** @type {(start: number, length: number) => Uint8Array} */
const bytesAt = (start, length) => new Uint8Array(engine.memory.buffer, start >>> 0, length);

/** @type {Record<string, (start: number, length: number) => void>} */
const worker = {
  copy_request: (start, length) => bytesAt(start, length).set(request),
  post_json: (start, length) =>
    postMessage(JSON.parse(new TextDecoder().decode(bytesAt(start, length)))),
};

async function load() {
  const response = await fetch("teeko.wasm");
  if (!response.ok) throw new Error(response.statusText);
  // Streaming would need the host to know the file's media type.
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), { worker });
  engine = /** @type {Exports} */ (instance.exports);
}

/** If loading fails, the page terminates this worker when it gets the message. */
const loaded = load().catch((error) => {
  const unsupported = !("WebAssembly" in self) || error instanceof WebAssembly.CompileError;
  postMessage({ failure: unsupported ? "unsupported" : "unloaded" });
});

addEventListener("message", async ({ data: url }) => {
  await loaded;
  request = new TextEncoder().encode(url);
  try {
    engine?.answer_request(request.length);
  } catch {
    postMessage({ failure: "crashed" });
  }
});
