// Builds elements. A string only ever becomes text or an attribute's value, never markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * An HTML element. A function given as `onclick` and the like listens for that event.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * An SVG element.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function s(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces what an element holds.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const leaves = children.flat(2).filter((leaf) => leaf !== false && leaf !== null && leaf !== undefined);
  element.replaceChildren(...leaves.map((leaf) => (leaf instanceof Node ? leaf : String(leaf))));
}

/**
 * Gives a function that refills `element` only when its `state` has changed, so that focus survives a poll.
 * @param {Element} element
 * @returns {(state: unknown, render: () => Child) => void}
 */
export function redrawer(element) {
  let drawn = "";
  return (state, render) => {
    const key = JSON.stringify([state]);
    if (key === drawn) return;
    drawn = key;
    fill(element, render());
  };
}

/**
 * @template {Element} Built
 * @param {Built} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value === true) element.setAttribute(name, "");
    else if (typeof value === "string" || typeof value === "number") element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}
