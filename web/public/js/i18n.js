import { announce } from "./announcements.js";
import { load, save } from "./storage.js";
import en from "./strings/en.js";
import ur from "./strings/ur.js";

/** @typedef {{ name: string, dir: "ltr" | "rtl", strings: Record<string, string> }} Language */

/** @type {Record<string, Language>} */
export const LANGUAGES = {
  en: { name: "English", dir: "ltr", strings: en },
  ur: { name: "اردو", dir: "rtl", strings: ur },
};

const wanted = [load("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
/** @type {string} */
export let language = wanted.find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en";

/** @param {string} code */
export function setLanguage(code) {
  language = code;
  save("language", code);
  announce("language");
}

/**
 * The text for `key`, with each `{name}` in it replaced from `values`.
 * @param {keyof typeof en} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  return LANGUAGES[language].strings[key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * The text for a word that the server chose. A newer server may know words that we do not.
 * @param {string} group
 * @param {string} word
 * @param {string} [fallback]
 */
export function term(group, word, fallback = word.replaceAll("_", " ")) {
  return LANGUAGES[language].strings[`${group}.${word}`] ?? fallback;
}

/**
 * Keeps a name in any script from reordering the sentence around it.
 * @param {string} name
 */
export function isolate(name) {
  return `\u2068${name.replace(/[\u202a-\u202e\u2066-\u2069]/g, "")}\u2069`;
}
