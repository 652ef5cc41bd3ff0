// Serves the release build under a sub-path, as a blog's host would.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";

export const DIST = new URL("../../dist/", import.meta.url);
const PREFIX = "/games/sandtable/";

/** @type {Record<string, string>} */
export const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".xz": "application/x-xz",
  ".woff2": "font/woff2",
};

/** What docs/sharing.md says that the page needs. Every test runs under it. */
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; img-src 'self' data:";

/**
 * @param {(file: string) => Promise<string | Buffer | undefined>} [instead] Gives a file in place of the build's.
 * @returns {Promise<{ url: string, close: () => void }>}
 */
export async function serve(instead) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? "", "http://localhost").pathname;
    const file = path.slice(PREFIX.length) || "index.html";
    const own = await instead?.(file);
    const found = own ?? (path.startsWith(PREFIX) && (await readFile(new URL(`./${file}`, DIST)).catch(() => null)));
    // The single file's scripts are inside it, so it can have no such policy.
    const policy = own || file === "sandtable.html" ? {} : { "content-security-policy": POLICY };
    if (found) response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "text/plain", ...policy }).end(found);
    else response.writeHead(404).end();
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(null)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${port}${PREFIX}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
