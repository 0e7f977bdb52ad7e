/** @import { Child } from "../dom.js" */
import { fill, h } from "../dom.js";

const SHOWN_MS = 6000;

export const toasts = h("div", { class: "toasts", role: "alert" });

/** @param {Child} message */
export function toast(message) {
  const element = h("p", { onclick: () => fill(toasts) }, message);
  fill(toasts, element);
  setTimeout(() => element.remove(), SHOWN_MS);
}
