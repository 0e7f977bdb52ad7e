// What the browser keeps between visits. Where it refuses to, values last until the page is closed.

/** @typedef {"localStorage" | "sessionStorage"} Area */

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @param {string} key
 * @param {Area} [area]
 * @returns {any} null if there is none
 */
export function load(key, area = "localStorage") {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(window[area].getItem(`ludo.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {Area} [area]
 */
export function save(key, value, area = "localStorage") {
  try {
    window[area].setItem(`ludo.${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}
