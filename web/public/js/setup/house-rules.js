// A control for every rule option that the server lists.

/** @import { RuleOption, RuleValue, Rules } from "../api/types.js" */
import { dieFace } from "../board/die.js";
import { h } from "../dom.js";
import { list } from "../format.js";
import { t, term } from "../i18n.js";
import { field, select } from "../ui/forms.js";

/** @param {RuleOption} option */
export function optionLabel({ name, description }) {
  return term("rule", name, description);
}

/**
 * @param {string} option
 * @param {RuleValue} value
 */
export function valueLabel(option, value) {
  if (typeof value === "string") return term(`rule.${option}`, value);
  if (typeof value === "boolean") return t(value ? "app.yes" : "app.no");
  return list([value].flat()) || t("app.none");
}

/**
 * @param {RuleOption[]} options
 * @param {Rules} rules the values to start from
 * @param {(option: string, value: RuleValue) => void} onChange
 */
export function ruleControls(options, rules, onChange) {
  return options.map((option) => control(option, rules[option.name], (value) => onChange(option.name, value)));
}

/**
 * @param {RuleOption} option
 * @param {RuleValue} value
 * @param {(value: RuleValue) => void} set
 */
function control(option, value, set) {
  const label = optionLabel(option);
  switch (option.kind) {
    case "flag": {
      const box = h("input", { type: "checkbox", checked: value === true });
      box.addEventListener("change", () => set(box.checked));
      return h("label", { class: "check" }, box, label);
    }
    case "number": {
      const input = h("input", {
        type: "number",
        required: true,
        min: option.min,
        max: option.max,
        value: Number(value),
      });
      input.addEventListener("change", () => set(input.valueAsNumber));
      return field(label, input);
    }
    case "word": {
      /** @type {[string, string][]} */
      const words = (option.values ?? []).map((word) => [word, valueLabel(option.name, word)]);
      return field(label, select(words, String(value), set));
    }
    case "faces":
      return facesControl(label, Array.isArray(value) ? value : [], set);
    default:
      return null;
  }
}

/**
 * @param {string} label
 * @param {number[]} chosen
 * @param {(faces: number[]) => void} set
 */
function facesControl(label, chosen, set) {
  const faces = [1, 2, 3, 4, 5, 6];
  const boxes = faces.map((face) => h("input", { type: "checkbox", checked: chosen.includes(face) }));
  const onchange = () => set(faces.filter((_, index) => boxes[index].checked));
  const labels = faces.map((face, index) => h("label", {}, boxes[index], dieFace(face)));
  return h("fieldset", { class: "faces", onchange }, h("legend", {}, label), h("div", { class: "row" }, labels));
}
