// Runs the page's modules in Node. It stands in for the few parts of a browser that they touch.
import { deflateSync } from "node:zlib";

const WEB = new URL("../../../citegraph/outputs/explorer/web/", import.meta.url);
const listeners = {};

export const load = (name) => import(new URL(name, WEB));

/** Call this once, before `load`. `packed` is the text of the page's index. */
export function openPacked(packed) {
  Object.assign(globalThis, {
    document: { readyState: "complete", getElementById: () => ({ textContent: packed }) },
    location: { hash: "" },
    matchMedia: () => ({ matches: false }),
    addEventListener: (event, listener) => (listeners[event] = listener),
  });
}

/** Open a page of these works, each an object of its fields. `rest` is more of the index. */
export function openWorks(works, rest = {}) {
  const names = new Set(works.flatMap(Object.keys));
  const columns = Object.fromEntries([...names].map((name) => [name, works.map((w) => w[name])]));
  const index = { columns, themes: [], topics: [], ...rest };
  openPacked(deflateSync(JSON.stringify(index)).toString("base64"));
}

export function follow(link) {
  globalThis.location.hash = `#${link}`;
  listeners.hashchange();
}
