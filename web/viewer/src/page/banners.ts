// The notices over the stage.
import { byId, create } from "./dom.js";

class Banner {
  readonly #element: HTMLElement;
  readonly #title = create("strong");
  readonly #lines = create("ul");
  #content = "";

  constructor(id: string) {
    const close = create("button", "close", "×");
    close.ariaLabel = "Close this message";
    close.title = "Close (Esc)";
    close.addEventListener("click", () => this.close());
    this.#element = byId(id);
    this.#element.append(this.#title, close, this.#lines);
  }

  /** With no lines, it goes. Once closed, it stays so until its lines or its `occasion` change. */
  show(title: string, lines: string[], occasion = ""): void {
    const content = JSON.stringify([lines, occasion]);
    this.#title.textContent = title;
    if (content === this.#content) return;
    this.#content = content;
    this.#lines.replaceChildren(...lines.map((line) => create("li", "", line)));
    this.reopen();
  }

  clear(): void {
    this.show("", []);
  }

  close(): void {
    this.#element.hidden = true;
  }

  reopen(): void {
    this.#element.hidden = this.#lines.childElementCount === 0;
  }
}

export const banners = {
  /** About the watched file. */
  error: new Banner("error"),
  /** About what the user last did in the page. */
  refusal: new Banner("refusal"),
  dropped: new Banner("dropped"),
  flat: new Banner("flat"),
  warnings: new Banner("warnings"),
};

export function closeBanners(): void {
  for (const banner of Object.values(banners)) banner.close();
}
