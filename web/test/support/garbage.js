// What V8 allocates depends on what else it has run, so each test that uses this has a file of its own.
import { getHeapStatistics } from "node:v8";

/** The fewest bytes that a frame adds to the JavaScript heap, once it has been optimised. */
export function garbage(frame) {
  const rounds = Array.from({ length: 30 }, () => {
    const before = getHeapStatistics().used_heap_size;
    for (let index = 0; index < 2000; index++) frame();
    return (getHeapStatistics().used_heap_size - before) / 2000;
  });
  return Math.min(...rounds.filter((bytes) => bytes >= 0));
}
