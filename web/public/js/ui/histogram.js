import { dieFace } from "../board/die.js";
import { h } from "../dom.js";
import { whole } from "../format.js";
import { t } from "../i18n.js";

/**
 * A bar for each face of the die, with a line at the count that fair dice tend to.
 * @param {number[]} counts by face
 */
export function histogram(counts) {
  const total = counts.reduce((sum, count) => sum + count, 0);
  const tallest = Math.max(1, ...counts);
  const bars = counts.map((count, index) => {
    const bar = h("span", { class: "bar" });
    bar.style.setProperty("--share", String(count / tallest));
    return h("li", {}, dieFace(index + 1), h("span", { class: "well" }, bar), h("span", {}, whole(count)));
  });
  const chart = h("ol", { class: "histogram", dir: "ltr" }, bars);
  chart.style.setProperty("--even", String(total / counts.length / tallest));
  const caption = t("dice.even", { total: whole(total), each: whole(total / counts.length) });
  return h("figure", {}, chart, h("figcaption", {}, caption));
}
