import { serverNow } from "../api/transport.js";
import { h } from "../dom.js";
import { countdown } from "../format.js";
import { t } from "../i18n.js";

const URGENT_SECONDS = 10;

/** @param {HTMLTimeElement} element */
function tick(element) {
  const seconds = (Date.parse(element.dateTime) - serverNow()) / 1000;
  element.textContent = t("clock.left", { time: countdown(seconds) });
  element.classList.toggle("urgent", seconds <= URGENT_SECONDS);
}

setInterval(() => document.querySelectorAll("time").forEach(tick), 1000);

/**
 * The time left until `deadline`, counting down.
 * @param {string} deadline
 */
export function clock(deadline) {
  const element = h("time", { class: "clock", role: "timer", datetime: deadline });
  tick(element);
  return element;
}
