import { randomBytes } from "node:crypto";
import { parseArgs } from "node:util";

export const HELP = `Plays a particle effect in the browser, and reloads it when it, a picture or a mesh changes.

Usage: particle-viewer [OPTIONS] [FILE]

Arguments:
  [FILE]                  The effect [default: system.json]. It need not exist yet

Options:
  --port PORT             The page's port, always on loopback [default: any free one]
  --listen HOST[:PORT]    Where to listen for what \`render\` streams [default: 127.0.0.1, any free port].
                          A run container needs an address that it can reach, such as 0.0.0.0:7000
  --token TOKEN           What a stream must present [default: $PARTICLE_VIEWER_TOKEN, or a new random one]
  --export PAGE.html      Write one self-contained page to share, and exit
  -h, --help              Print this help
  -V, --version           Print the version

Example:
  particle-viewer fx/system.json --export boom.html`;

export interface Options {
  file: string;
  port: number;
  listen: { host: string; port: number };
  token: string;
  exportTo: string | undefined;
  help: boolean;
  version: boolean;
}

function toPort(flag: string, text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535) {
    throw new Error(`${flag} needs a port from 0 to 65535, not ${JSON.stringify(text)}`);
  }
  return Number(text);
}

function toAddress(text: string): Options["listen"] {
  const parts = /^(?:\[([^\]]+)\]|([^:[\]]+))(?::(.*))?$/.exec(text);
  // A bare number would be read as an address, and 0 is all of them.
  if (!parts || /^\d+$/.test(parts[2] ?? "")) {
    throw new Error(`--listen needs HOST or HOST:PORT, such as 127.0.0.1:7000 or [::1], not ${JSON.stringify(text)}`);
  }
  return { host: parts[1] ?? parts[2], port: toPort("--listen", parts[3] ?? "0") };
}

/** Throws if the command line is wrong. */
export function parseOptions(args: string[]): Options {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      port: { type: "string", default: "0" },
      listen: { type: "string", default: "127.0.0.1" },
      token: { type: "string", default: process.env["PARTICLE_VIEWER_TOKEN"] || randomBytes(16).toString("hex") },
      export: { type: "string" },
      help: { type: "boolean", short: "h", default: false },
      version: { type: "boolean", short: "V", default: false },
    },
  });
  if (positionals.length > 1) throw new Error(`it plays one file, and was given ${positionals.length}`);
  if (values.token === "") throw new Error("--token must not be empty");
  return {
    file: positionals[0] ?? "system.json",
    port: toPort("--port", values.port),
    listen: toAddress(values.listen),
    token: values.token,
    exportTo: values.export,
    help: values.help,
    version: values.version,
  };
}
