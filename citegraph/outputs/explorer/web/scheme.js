// Light or dark: the system's choice, until the reader makes one. It is kept out of shared links.
import { byId } from "./dom.js";
import { withStorage } from "./storage.js";

const STORED = "citegraph-scheme";

export function startScheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  let chosen = withStorage(() => localStorage.getItem(STORED));
  const isDark = () => (chosen ? chosen === "dark" : system.matches);
  const apply = () => {
    document.documentElement.dataset.scheme = isDark() ? "dark" : "light";
    byId("scheme").setAttribute("aria-pressed", String(isDark()));
    dispatchEvent(new Event("schemechange"));
  };
  byId("scheme").addEventListener("click", () => {
    const other = isDark() ? "light" : "dark";
    chosen = other;
    withStorage(() => localStorage.setItem(STORED, other));
    apply();
  });
  system.addEventListener("change", apply);
  apply();
}
