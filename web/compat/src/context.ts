// Games' unit tests supply a stand-in for a context, which may have nothing but what draws a gradient disc.

export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** The context itself or, if it lacks `save` and `restore`, a view of it that has them. */
export function withSaveAndRestore(context: Context): Context {
  if (typeof context.save === "function" && typeof context.restore === "function") return context;
  let operation: GlobalCompositeOperation;
  const save = (): void => void (operation = context.globalCompositeOperation);
  const restore = (): void => void (context.globalCompositeOperation = operation);
  return new Proxy(context, {
    get(target, key): unknown {
      if (key === "save") return save;
      if (key === "restore") return restore;
      const value: unknown = Reflect.get(target, key);
      return typeof value === "function" ? value.bind(target) : value;
    },
    set: (target, key, value): boolean => Reflect.set(target, key, value),
  });
}

/** Clears the whole canvas, whatever the context's transform. */
export function clearCanvas(context: Context): void {
  context.save();
  context.resetTransform?.();
  context.clearRect(0, 0, context.canvas.width, context.canvas.height);
  context.restore();
}
