// The page, as one file.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Bundle } from "./messages.js";

function asset(name: string): string {
  // A browser hashes a script after it has made its line endings uniform.
  return readFileSync(new URL(name, import.meta.url), "utf8").replace(/\r\n?/g, "\n");
}

function source(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

/** With an effect, the page stands alone. Without, it asks its server for one. */
export function html(effect?: Bundle): string {
  const [script, style] = [asset("page.js"), asset("style.css")];
  const policy = [
    "default-src 'none'",
    `script-src ${source(script)} 'wasm-unsafe-eval'`,
    `style-src ${source(style)}`,
    "img-src data:",
    `connect-src ${effect ? "'none'" : "'self'"}`,
  ];
  // With no "<" in it, nothing in the effect can end its element.
  const data = JSON.stringify(effect ?? null).replaceAll("<", "\\u003c");
  const parts: Record<string, string> = {
    head: `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}" /><style>${style}</style>`,
    scripts: `<script id="effect" type="application/json">${data}</script><script type="module">${script}</script>`,
  };
  return asset("page.html").replace(/<!-- (head|scripts) -->/g, (_, name: string) => parts[name]);
}
