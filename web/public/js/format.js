// Numbers, lists and times in the reader's language.

import { language } from "./i18n.js";

/** @param {(string | number)[]} items */
export function list(items) {
  return new Intl.ListFormat(language).format(items.map(String));
}

/** @param {number} value */
export function whole(value) {
  return new Intl.NumberFormat(language, { maximumFractionDigits: 0 }).format(value);
}

/**
 * @param {number} share
 * @param {"auto" | "exceptZero"} [signDisplay]
 */
export function percent(share, signDisplay = "auto") {
  const maximumFractionDigits = Math.abs(share) < 0.1 ? 1 : 0;
  return new Intl.NumberFormat(language, { style: "percent", signDisplay, maximumFractionDigits }).format(share);
}

/** @param {string} time in RFC 3339 */
export function date(time) {
  return new Intl.DateTimeFormat(language, { dateStyle: "medium" }).format(new Date(time));
}

const UNITS = { day: 86400, hour: 3600, minute: 60, second: 1 };

/**
 * "3 days", "36 hours": in the largest unit that it fills exactly, or at least twice.
 * @param {number} seconds
 */
export function duration(seconds) {
  const fitting = Object.entries(UNITS).find(([, size]) => seconds >= 2 * size || seconds % size === 0);
  const [unit, size] = fitting ?? ["second", 1];
  return new Intl.NumberFormat(language, { style: "unit", unit, unitDisplay: "long" }).format(
    Math.round(seconds / size),
  );
}

/**
 * "0:42" within the last hour, and a duration before it.
 * @param {number} seconds
 */
export function countdown(seconds) {
  const left = Math.max(0, Math.ceil(seconds));
  if (left >= UNITS.hour) return duration(left);
  return `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
}
