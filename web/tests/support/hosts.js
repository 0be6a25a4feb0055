// The two ways of hosting the page, and the browser. TEEKO and CHROMIUM name those two programs.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const DIST = fileURLToPath(new URL("../../dist", import.meta.url));
export const TEEKO = process.env.TEEKO ?? "../target/debug/teeko";

/** WebAssembly is left out, since the simplest hosts give it no media type. */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export const onPath = (program) => execFileSync("which", [program]).toString().trim();

export function launchChromium() {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium") });
}

export async function startServer(data, port = 0) {
  const server = spawn(TEEKO, ["serve", "--port", `${port}`, "--data-dir", data]);
  let errors = "";
  server.stderr.on("data", (text) => (errors += text));
  const line = await new Promise((resolve, reject) => {
    server.stdout.once("data", resolve);
    server.once("error", reject);
    server.once("close", () => reject(new Error(`the server ended at its start: ${errors}`)));
  });
  const stop = async () => {
    if (!server.kill("SIGINT")) return;
    try {
      await once(server, "exit", { signal: AbortSignal.timeout(120_000) });
    } finally {
      server.kill("SIGKILL");
    }
  };
  return { url: String(line).match(/http:\/\/\S+/)[0], stop };
}

/**
 * Serves the site under a sub-path and with no special header. Set `folder` to serve another
 * folder, and `stalls` to stop halfway through the page.
 */
export async function startStaticHost() {
  const base = "/games/teeko/";
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const file = pathname.slice(base.length) || "index.html";
    const body =
      pathname.startsWith(base) && (await readFile(join(host.folder, file)).catch(() => null));
    const type = TYPES[extname(file)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "content-type": type, "cache-control": "max-age=600" });
    if (host.stalls && file === "index.html") response.write(body.subarray(0, body.length / 2));
    else response.end(body || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  const host = { folder: DIST, url: `http://127.0.0.1:${server.address().port}${base}`, stop };
  return host;
}
