// The browser's storage, which keeps what the reader chose when the page is closed.

/** @param {() => string | null | void} use */
export function withStorage(use) {
  try {
    return use();
  } catch {
    return null; // Mail previews and private windows may refuse storage.
  }
}
