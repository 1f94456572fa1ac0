// Tells the user of dropped streams, since the sender never hears. Anyone can connect, so it says little and seldom.

const QUIET_MS = 10_000;

const REASONS = {
  token: 'a wrong token; copy the "live" block that the viewer printed into the config',
  header: "a header that render does not send, or a payload over the limit of 4 MiB",
  unfinished: "its end missing, or over 5 s late; render again",
  port: 'the page\'s port as its endpoint; copy the "live" block that the viewer printed into the config',
};

export type DropReason = keyof typeof REASONS;

/** Reports the first drop of a kind at once, and any more as one total after each quiet spell. */
export class DropLog {
  readonly #report: (message: string) => void;
  readonly #tallies = new Map<DropReason, { count: number; timer: NodeJS.Timeout | undefined }>();

  constructor(report: (message: string) => void) {
    this.#report = report;
  }

  add(reason: DropReason): void {
    const tally = this.#tallies.get(reason) ?? { count: 0, timer: undefined };
    this.#tallies.set(reason, tally);
    tally.count++;
    const report = (): void => {
      const { count } = tally;
      this.#report(`dropped ${count === 1 ? "a stream" : `${count} streams, each`} with ${REASONS[reason]}`);
      tally.timer = setTimeout(() => {
        tally.timer = undefined;
        if (tally.count > count) report();
      }, QUIET_MS);
    };
    if (!tally.timer) report();
  }

  /** Starts counting afresh. */
  clear(): void {
    for (const { timer } of this.#tallies.values()) clearTimeout(timer);
    this.#tallies.clear();
  }
}
