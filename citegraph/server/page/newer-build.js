// Says when the folder holds another build than the one on screen.
// The server adds this script to the explorer, with the build that it gave out in the address.

import { create } from "./dom.js";

const EVERY_MILLISECONDS = 5000;
// The explorer's policy admits no further style sheet.
const NOTICE_STYLE = `
  display: flex; flex: none; flex-wrap: wrap; gap: 4px 12px; align-items: center;
  justify-content: center; padding: 5px 12px; background: #ffe9a8; color: #1b2028;`;
const BUTTON_STYLE = `
  padding: 2px 12px; border: 1px solid; border-radius: 6px; background: #fff; color: inherit;
  font: inherit; cursor: pointer;`;

/**
 * Returns a function that checks at once.
 * @param {() => string | undefined} shownBuild
 * @param {string} action what the notice's button says
 * @param {() => void} onclick
 */
export function watchBuild(shownBuild, action, onclick) {
  const button = create("button", { type: "button", onclick }, action);
  const words = "A newer build exists.";
  const notice = create("div", { id: "newer-build", role: "alert" }, words, button);
  notice.style.cssText = NOTICE_STYLE;
  button.style.cssText = BUTTON_STYLE;

  async function check() {
    if (document.hidden) return;
    // A stopped server, or a build that is just being moved into place, tells us nothing.
    const response = await fetch("build").catch(() => undefined);
    if (!response?.ok) return;
    const latest = await response.json();
    if ((shownBuild() ?? latest) === latest) notice.remove();
    else if (!notice.isConnected) document.body.prepend(notice);
  }

  setInterval(check, EVERY_MILLISECONDS);
  addEventListener("focus", check);
  document.addEventListener("visibilitychange", check);
  return check;
}

const shown = new URL(import.meta.url).searchParams.get("shown");
if (shown)
  watchBuild(
    () => shown,
    "Show it",
    () => location.reload(),
  );
