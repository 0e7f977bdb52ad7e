/** @import { Preset, RuleOption, RuleValue } from "../api/types.js" */
import { fill, h } from "../dom.js";
import { t, term } from "../i18n.js";
import { choice } from "../ui/forms.js";
import { ruleControls } from "./house-rules.js";

const FIRST_CHOICE = "modern";
const SMALL_BOARD_SEATS = 4;

/**
 * The choice of a preset, and of house rules on top of it.
 * @param {Preset[]} presets
 * @param {RuleOption[]} options
 */
export function rulesSection(presets, options) {
  let preset = presets.find(({ name }) => name === FIRST_CHOICE) ?? presets[0];
  /** @type {Record<string, RuleValue>} */
  let changes = {};
  const controls = h("div", { class: "house-rules" });
  const changeCount = h("span", { class: "tag gold" });

  /** @type {(option: string, value: RuleValue) => void} */
  const change = (option, value) => {
    if (String(value) === String(preset.rules[option])) delete changes[option];
    else changes[option] = value;
    fill(changeCount, Object.keys(changes).length || null);
  };
  /** @param {Preset} chosen */
  const choose = (chosen) => {
    [preset, changes] = [chosen, {}];
    fill(changeCount);
    fill(controls, ruleControls(options, preset.rules, change));
  };
  choose(preset);

  const cards = presets.map((each) => {
    const input = { name: "preset", value: each.name, checked: each === preset, onchange: () => choose(each) };
    return choice(input, term("preset", each.name), term("preset_note", each.name, each.description));
  });
  const details = h("details", { class: "card" }, h("summary", {}, t("setup.house_rules"), " ", changeCount), controls);
  // A browser cannot point at a wrong value that is folded away.
  details.addEventListener("invalid", () => (details.open = true), { capture: true });

  return {
    elements: [h("fieldset", {}, h("legend", {}, t("setup.rules")), h("div", { class: "choices" }, cards)), details],
    /**
     * The `rules` to ask for. Five or six players get the six-armed form of the chosen board.
     * @param {number} players
     */
    value(players) {
      const larger = `${changes.board ?? preset.rules.board}_six`;
      const exists = options.some(({ name, values }) => name === "board" && values?.includes(larger));
      return { preset: preset.name, ...changes, ...(players > SMALL_BOARD_SEATS && exists && { board: larger }) };
    },
  };
}
