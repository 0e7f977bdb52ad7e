import { fill, h } from "../dom.js";
import { duration } from "../format.js";
import { t } from "../i18n.js";
import { choice, field, select } from "../ui/forms.js";

export const LIVE_SECONDS = 60;
const DAY = 86400;

/** @typedef {{ name: "live" | "days" | "none", times: number[], usual: number }} Pace */

/** @type {Pace[]} */
const PACES = [
  { name: "live", times: [15, 30, LIVE_SECONDS, 120, 300], usual: LIVE_SECONDS },
  { name: "days", times: [DAY / 2, DAY, 3 * DAY, 7 * DAY], usual: 3 * DAY },
  { name: "none", times: [], usual: 0 },
];

/** Live or over days, which sets both the clock and autoplay. */
export function paceSection() {
  let [pace] = PACES;
  let seconds = 0;
  const time = h("div");
  /** @param {Pace} chosen */
  const choose = (chosen) => {
    [pace, seconds] = [chosen, chosen.usual];
    /** @type {[number, string][]} */
    const times = pace.times.map((each) => [each, duration(each)]);
    const control = select(times, seconds, (value) => (seconds = Number(value)));
    fill(time, times.length > 0 && field(t("pace.time"), control));
  };
  choose(pace);
  const cards = PACES.map((each) => {
    const input = { name: "pace", checked: each === pace, onchange: () => choose(each) };
    return choice(input, t(`pace.${each.name}`), t(`pace.${each.name}_note`));
  });

  const body = h("div", { class: "stack" }, h("div", { class: "choices" }, cards), time);
  return {
    element: h("fieldset", {}, h("legend", {}, t("pace.title")), body),
    /** @param {boolean} rated where the server may make no real choice for a player */
    value(rated) {
      const autoplay = pace.name !== "days" ? "off" : rated ? "forced" : "routine";
      return { clock: seconds ? { seconds_per_turn: seconds } : null, autoplay };
    },
  };
}
