import { Signal } from "../signal";
import { dark, light } from "./palette";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const storageKey = "veld-theme";

/** A browser may refuse a page any storage, and then the choice lasts only as long as the page. */
function withStorage<T>(use: (storage: Storage) => T): T | null {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function chosenTheme() {
  const stored = withStorage((storage) => storage.getItem(storageKey));
  return (stored === null ? prefersDark.matches : stored === "dark") ? dark : light;
}

/** Follows the system, until it is switched. */
export const theme = new Signal(chosenTheme());

export function switchTheme(): void {
  theme.value = theme.value === dark ? light : dark;
  withStorage((storage) => storage.setItem(storageKey, theme.value === dark ? "dark" : "light"));
}

prefersDark.addEventListener("change", () => (theme.value = chosenTheme()));

theme.watch((palette) => {
  const { style } = document.documentElement;
  const { series, ...named } = palette;
  style.colorScheme = palette === dark ? "dark" : "light";
  for (const [name, colour] of Object.entries(named)) style.setProperty(`--${name}`, colour);
  series.forEach((colour, n) => style.setProperty(`--series-${n}`, colour));
});
