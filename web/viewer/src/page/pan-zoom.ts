// A flat view that a drag pans, and that the wheel or a pinch zooms.
import { FARTHEST, NEAREST } from "./stage.js";

interface Point {
  x: number;
  y: number;
}

/** The wheel's travel that doubles the zoom, in pixels. */
const WHEEL_OCTAVE = 400;
const LINE_PIXELS = 33;

export class PanZoom {
  /** 1 fits the field to the stage. */
  zoom = 1;
  /** From the stage's centre to the field's, in CSS pixels, with y down. */
  readonly offset: Point = { x: 0, y: 0 };
  readonly #element: HTMLElement;
  readonly #pointers = new Map<number, Point>();

  constructor(element: HTMLElement) {
    this.#element = element;
    element.addEventListener("wheel", (event) => this.#scroll(event), { passive: false });
    element.addEventListener("pointerdown", (event) => {
      if (event.button > 1) return;
      element.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, this.#fromCentre(event));
    });
    element.addEventListener("pointermove", (event) => this.#drag(event));
    element.addEventListener("lostpointercapture", (event) => this.#pointers.delete(event.pointerId));
    element.addEventListener("dblclick", () => this.reset());
  }

  reset(): void {
    this.zoom = 1;
    this.offset.x = 0;
    this.offset.y = 0;
  }

  panBy(x: number, y: number): void {
    this.offset.x += x;
    this.offset.y += y;
  }

  /** What is under `pivot` stays there. */
  zoomBy(factor: number, pivot: Point = { x: 0, y: 0 }): void {
    const zoom = Math.min(Math.max(this.zoom * factor, FARTHEST), NEAREST);
    const growth = zoom / this.zoom - 1;
    this.panBy((this.offset.x - pivot.x) * growth, (this.offset.y - pivot.y) * growth);
    this.zoom = zoom;
  }

  #scroll(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS);
    // A pinch on a trackpad comes as a short scroll with Ctrl.
    const octaves = (-pixels * (event.ctrlKey ? 4 : 1)) / WHEEL_OCTAVE;
    this.zoomBy(2 ** octaves, this.#fromCentre(event));
  }

  #drag(event: PointerEvent): void {
    const from = this.#pointers.get(event.pointerId);
    if (!from) return;
    const to = this.#fromCentre(event);
    this.#pointers.set(event.pointerId, to);
    const fingers = this.#pointers.size;
    this.panBy((to.x - from.x) / fingers, (to.y - from.y) / fingers);
    const other = [...this.#pointers.values()].find((point) => point !== to);
    if (!other) return;
    const spanTo = (point: Point): number => Math.max(1, Math.hypot(point.x - other.x, point.y - other.y));
    this.zoomBy(spanTo(to) / spanTo(from), { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
  }

  #fromCentre({ clientX, clientY }: MouseEvent): Point {
    const { left, top, width, height } = this.#element.getBoundingClientRect();
    return { x: clientX - left - width / 2, y: clientY - top - height / 2 };
  }
}
