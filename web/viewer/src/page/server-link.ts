// Hears from the server.
import type { Bundle, Status } from "../messages.js";

const RECONNECT_MS = 1000;

interface Listener {
  /** `bundle` is the same object for as long as the effect is unchanged. */
  onChange(status: Status, bundle: Bundle | null): void;
  onLink(isConnected: boolean): void;
}

/** The server ends each answer, and the browser asks again. Only an attempt that never opens means that it is gone. */
export function listen({ onChange, onLink }: Listener): void {
  let bundle: Bundle | null = null;
  let wasConnected = true;
  const connect = (): void => {
    const events = new EventSource("events");
    let opened = false;
    events.addEventListener("open", () => (opened = true));
    events.addEventListener("effect", ({ data }) => (bundle = JSON.parse(data)));
    events.addEventListener("status", ({ data }) => onChange(JSON.parse(data), bundle));
    events.addEventListener("error", () => {
      if (opened !== wasConnected) onLink(opened);
      wasConnected = opened;
      // Not every browser tries again after a refused connection.
      if (!opened) {
        events.close();
        setTimeout(connect, RECONNECT_MS);
      }
      opened = false;
    });
  };
  connect();
}
