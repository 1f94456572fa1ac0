import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { AddressInfo, Server } from "node:net";
import { hostname } from "node:os";
import { DropLog } from "./drops.js";
import { exportPage } from "./export.js";
import { messageOf } from "./files.js";
import { createListener, type Delivery } from "./live.js";
import { HELP, parseOptions, type Options } from "./options.js";
import { createPageServer } from "./server.js";
import { Show } from "./show.js";

const POLL_MS = 100;

/** A message may quote a system, which must not be able to send the terminal commands. */
function complain(message: string): void {
  console.error(`particle-viewer: ${message.replace(/\p{Cc}/gu, "\uFFFD")}`);
}

/** Each line stands alone, as in the output of `validate`. */
function reportError(error: string): void {
  for (const line of error.split("\n")) complain(`error: ${line}`);
}

async function listen(server: Server, host: string, port: number, flag: string): Promise<AddressInfo> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const reason = code === "EADDRINUSE" ? "it is in use" : code;
    throw new Error(`cannot listen on ${host}:${port} (${reason}); give another ${flag}`, { cause: error });
  }
  server.on("error", (error) => reportError(error.message));
  return server.address() as AddressInfo;
}

/** How a sender reaches an address. */
function endpoint({ address, port }: AddressInfo): string {
  if (address === "0.0.0.0" || address === "::") return `${hostname()}:${port}`;
  return address.includes(":") ? `[${address}]:${port}` : `${address}:${port}`;
}

async function serve({ file, port, listen: live, token }: Options): Promise<void> {
  const show = new Show(file, reportError);
  const drops = new DropLog((message) => {
    complain(`warning: ${message}`);
    show.status.dropped = message;
  });
  const receive = (delivery: Delivery): void => {
    drops.clear();
    show.receive(delivery);
  };
  const server = createPageServer(show, () => drops.add("port"));
  const page = await listen(server, "127.0.0.1", port, "--port");
  const listener = createListener(token, receive, (reason) => drops.add(reason));
  const stream = await listen(listener, live.host, live.port, "--listen");

  show.poll();
  setInterval(() => show.poll(), POLL_MS);
  console.log(`${show.effect ? "Playing" : "Waiting for"} ${file} at http://${endpoint(page)}/

To stream each render here, add this to the config:
  "live": {"endpoint": ${JSON.stringify(endpoint(stream))}, "token": ${JSON.stringify(token)}}`);
}

async function run(options: Options): Promise<void> {
  if (options.help) {
    console.log(HELP);
  } else if (options.version) {
    const { version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
    console.log(`particle-viewer ${version}`);
  } else if (options.exportTo === undefined) {
    await serve(options);
  } else {
    for (const warning of exportPage(options.file, options.exportTo)) complain(`warning: ${warning}`);
    console.log(`wrote ${options.exportTo}`);
  }
}

// A closed pipe is no reason to stop serving.
for (const output of [process.stdout, process.stderr]) output.on("error", () => {});

let options: Options | undefined;
try {
  options = parseOptions(process.argv.slice(2));
  await run(options);
} catch (error) {
  reportError(messageOf(error));
  if (!options) console.error("See particle-viewer --help.");
  process.exit(options ? 1 : 2);
}
