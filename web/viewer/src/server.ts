// Serves the page and its events. No request names a file.
import { createServer, type Server } from "node:http";
import { digest } from "./files.js";
import { html } from "./html.js";
import type { Show } from "./show.js";

const HEADERS = {
  "Cache-Control": "no-store",
  "Content-Security-Policy": "frame-ancestors 'none'",
  "Cross-Origin-Resource-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
};

/** Any other name is a web site that has pointed its own name at this machine. */
const LOOPBACK = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

/** How soon a page asks again. */
const RETRY_MS = 200;

/**
 * Sends what has changed since the page last asked, and ends. A browser allows only six connections to a server, so
 * pages that each held one open would hang a seventh. Its `EventSource` asks again by itself, giving the last `id`.
 */
function changes(show: Show, lastId: string): string {
  const status = JSON.stringify(show.status);
  const id = `${show.effectId}.${digest(status)}`;
  const events = [`retry: ${RETRY_MS}`];
  if (!lastId.startsWith(`${show.effectId}.`)) events.push(`event: effect\ndata: ${show.effect ?? null}`);
  if (lastId !== id) events.push(`event: status\ndata: ${status}`);
  return `${events.join("\n\n")}\nid: ${id}\n\n`;
}

/** `onStream` is called when a live stream comes to this port by mistake. */
export function createPageServer(show: Show, onStream: () => void): Server {
  const page = html();
  const server = createServer((request, response) => {
    const reply = (code: number, body: string, type = "text/plain"): void => {
      response.writeHead(code, { ...HEADERS, "Content-Type": `${type}; charset=utf-8` }).end(body);
    };
    const path = request.url?.split("?")[0];
    const lastId = String(request.headers["last-event-id"]);
    if (!LOOPBACK.test(request.headers.host ?? "")) reply(403, "Open the viewer as 127.0.0.1 or localhost.\n");
    else if (request.method !== "GET") reply(405, "The viewer answers only GET.\n");
    else if (path === "/") reply(200, page, "text/html");
    else if (path === "/events") reply(200, changes(show, lastId), "text/event-stream");
    else reply(404, "The viewer serves only its page.\n");
  });
  return server.on("clientError", (error: Error & { rawPacket?: Buffer }, socket) => {
    if (error.rawPacket?.toString("latin1", 0, 1) === "{") onStream();
    socket.destroy();
  });
}
