// The choices that the browser remembers: the theme, and whether discs show their numbers.
import { element, find } from "./dom.js";

// A browser that blocks storage throws. The choice then lasts until the page is closed.

/** @param {string} name */
function recall(name) {
    try {
        return localStorage.getItem(`outflank-${name}`);
    } catch {
        return null;
    }
}

/** @param {string} name @param {string} value */
function remember(name, value) {
    try {
        localStorage.setItem(`outflank-${name}`, value);
    } catch {
        return;
    }
}

export function setUpPreferences() {
    const { dataset } = document.documentElement;
    const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
    const isDark = () => (dataset.theme ? dataset.theme === "dark" : systemIsDark.matches);
    dataset.theme = recall("theme") ?? "";
    element("theme").ariaPressed = String(isDark());
    element("theme").onclick = () => {
        dataset.theme = isDark() ? "light" : "dark";
        element("theme").ariaPressed = String(isDark());
        remember("theme", dataset.theme);
    };

    const numbers = find("numbers", HTMLInputElement);
    dataset.numbers = recall("numbers") ?? "off";
    numbers.checked = dataset.numbers === "on";
    numbers.onchange = () => {
        dataset.numbers = numbers.checked ? "on" : "off";
        remember("numbers", dataset.numbers);
    };
}
