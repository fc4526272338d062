// Large text, on every page. The styles give sizes in rem.
import { largeText } from "./preferences.js";

export const showTextSize = () => document.documentElement.classList.toggle("large-text", largeText.isOn);

/** How many times their usual size the letters are. The browser's own setting counts too. */
export const textScale = () => Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 10;

showTextSize();
