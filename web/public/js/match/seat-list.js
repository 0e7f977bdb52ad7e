/** @import { Seat } from "../api/types.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Setting } from "./narration.js" */
import { dieFace } from "../board/die.js";
import { seatBadge } from "../board/shapes.js";
import { h } from "../dom.js";
import { t, term } from "../i18n.js";
import { links } from "../links.js";
import { mySeat, seatName } from "./names.js";
import { describeTokens } from "./narration.js";

/**
 * A list item for each seat: who it is, their last roll, and whether it is their turn.
 * @param {Setting} setting
 * @param {Scene} scene
 */
export function seatItems({ seats, layout }, { next, rolls, tokens }) {
  const mine = mySeat(seats);
  return seats.map((seat, index) => {
    const place = next?.places[index];
    const name = seat.player ? h("a", { href: links.player(seat.player.name) }, seatName(seat)) : seatName(seat);
    const notes = [term("color", seat.color), note(seat, seat === mine)].filter(Boolean).join(" · ");
    return h(
      "li",
      { "data-color": seat.color, "aria-current": next?.turn === index && "true" },
      seatBadge(seat),
      h("span", { class: "seat-name" }, h("strong", {}, name), h("small", {}, notes)),
      place
        ? h("span", { class: place === 1 ? "tag gold" : "tag" }, term("place", String(place)))
        : rolls[index]?.map(dieFace),
      tokens[index] && h("span", { class: "unseen" }, describeTokens(tokens[index], seat.arm, layout)),
    );
  });
}

/**
 * @param {Seat} seat
 * @param {boolean} mine
 */
function note({ player, bot, invited, away }, mine) {
  if (mine) return t("seat.you");
  if (bot) return term("bot", bot);
  if (away) return t("seat.away");
  return !player && invited ? t("seat.invited") : "";
}
