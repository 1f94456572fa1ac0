// Serves the page and one stream of events. No request names a file.
import { createServer, type Server, type ServerResponse } from "node:http";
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

function stream(show: Show, response: ServerResponse): void {
  let sent: string | undefined;
  let reported: string | undefined;
  const send = (): void => {
    // A page that is slow to read skips to the latest state.
    if (response.writableNeedDrain) return;
    if (show.effect !== sent) response.write(`event: effect\ndata: ${(sent = show.effect)}\n\n`);
    const status = JSON.stringify(show.status);
    if (status !== reported) response.write(`event: status\ndata: ${(reported = status)}\n\n`);
  };
  response.writeHead(200, { ...HEADERS, "Content-Type": "text/event-stream" }).write("retry: 1000\n\n");
  response.on("drain", send).on("close", () => show.watchers.delete(send));
  show.watchers.add(send);
  send();
}

export function createPageServer(show: Show): Server {
  const page = html();
  return createServer((request, response) => {
    const reply = (code: number, body: string, type = "text/plain"): void => {
      response.writeHead(code, { ...HEADERS, "Content-Type": `${type}; charset=utf-8` }).end(body);
    };
    const path = request.url?.split("?")[0];
    if (!LOOPBACK.test(request.headers.host ?? "")) reply(403, "Open the viewer as 127.0.0.1 or localhost.\n");
    else if (request.method !== "GET") reply(405, "The viewer answers only GET.\n");
    else if (path === "/") reply(200, page, "text/html");
    else if (path === "/events") stream(show, response);
    else reply(404, "The viewer serves only its page.\n");
  });
}
