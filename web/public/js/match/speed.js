// How fast this viewer likes dice and tokens to move.

import { t } from "../i18n.js";
import { load, save } from "../storage.js";
import { field, select } from "../ui/forms.js";

const SPEEDS = [1, 2, 4];

export function chosenSpeed() {
  return SPEEDS.find((speed) => speed === load("speed")) ?? 1;
}

export function speedField() {
  /** @type {[number, string][]} */
  const options = SPEEDS.map((speed) => [speed, `${speed}×`]);
  return field(
    t("match.speed"),
    select(options, chosenSpeed(), (speed) => save("speed", Number(speed))),
  );
}
