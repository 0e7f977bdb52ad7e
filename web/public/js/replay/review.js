/** @import { Mistake, Review } from "../api/types.js" */
/** @import { Setting } from "../match/narration.js" */
import { seatBadge } from "../board/shapes.js";
import { h } from "../dom.js";
import { percent } from "../format.js";
import { isolate, t } from "../i18n.js";
import { seatName } from "../match/names.js";
import { moveInFull } from "../match/narration.js";

/**
 * Each seat's luck and worst moves.
 * @param {Review} review
 * @param {Setting} setting
 * @param {(seat: number, mistake: Mistake) => void} showMistake
 */
export function reviewPanel(review, setting, showMistake) {
  const seats = review.seats.map(({ seat, luck, worst_moves }) => {
    const mistakes = worst_moves.map((mistake) =>
      h(
        "button",
        { class: "button move", onclick: () => showMistake(seat, mistake) },
        h("span", { class: "tag", dir: "ltr" }, percent(-mistake.loss)),
        h(
          "span",
          {},
          moveInFull(mistake.played, setting),
          h("small", {}, t("review.better", { move: moveInFull(mistake.better, setting) })),
        ),
      ),
    );
    return h(
      "div",
      { class: "stack tight" },
      h(
        "div",
        { class: "row spread" },
        h("h3", { class: "who" }, seatBadge(setting.seats[seat]), seatName(setting.seats[seat])),
        h("span", { class: "tag" }, t("review.luck", { luck: isolate(percent(luck, "exceptZero")) })),
      ),
      mistakes.length > 0 ? mistakes : h("small", {}, t("review.flawless")),
    );
  });
  const heading = [h("h2", {}, t("review.title")), h("small", {}, t("review.explained"))];
  return h("section", { class: "card stack" }, heading, seats);
}
