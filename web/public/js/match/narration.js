// Events, moves and positions in words.

/** @import { Layout, MatchEvent, Move, Seat } from "../api/types.js" */
import { list } from "../format.js";
import { t, term } from "../i18n.js";
import { mySeat, seatName } from "./names.js";

/** @typedef {{ layout: Layout, seats: Seat[] }} Setting */

/**
 * "4 back, as a pair"
 * @param {Move} move
 */
export function moveAction({ from, die, backward, pair }) {
  const action = t(from === 0 ? "move.enter" : backward ? "move.backward" : "move.forward", { die });
  return pair ? t("move.pair", { action }) : action;
}

/**
 * What comes of a move, if anything.
 * @param {Move} move
 * @param {Setting} setting
 */
export function moveOutcome({ from, to, captures }, { layout, seats }) {
  if (to === 0) return t("move.repelled");
  const victims = [...new Set(captures.map(({ seat }) => seat))].map((seat) =>
    seats[seat] === mySeat(seats) ? t("move.victim_you") : seatName(seats[seat]),
  );
  if (victims.length > 0) return t("move.captures", { names: list(victims) });
  return isHome(to, layout) && !isHome(from, layout) ? t("move.home") : "";
}

/**
 * @param {Move} move
 * @param {Setting} setting
 */
export function moveInFull(move, setting) {
  const action = `${t("move.token", { token: move.token + 1 })} ${moveAction(move)}`;
  return [action, moveOutcome(move, setting)].filter(Boolean).join(" · ");
}

/**
 * @param {number} position
 * @param {Layout} layout
 */
export function isHome(position, { gate, arms: [{ finish, positions }] }) {
  return finish ? position === positions.length - 1 : position > gate;
}

/**
 * A seat's tokens, for those who cannot see the board. Squares are numbered alike for all, so that seats compare.
 * @param {number[]} positions
 * @param {number} arm
 * @param {Layout} layout
 */
export function describeTokens(positions, arm, layout) {
  const places = positions.map((position, index) => {
    const token = index + 1;
    if (position === 0) return t("board.in_yard", { token });
    if (isHome(position, layout)) return t("board.at_home", { token });
    const { x, y } = layout.arms[arm].positions[position];
    const square = layout.track.findIndex((other) => other.x === x && other.y === y) + 1;
    const left = layout.arms[arm].positions.length - 1 - position;
    return t(square ? "board.on_track" : "board.in_column", { token, square, left });
  });
  return list(places);
}

/**
 * @param {MatchEvent} event
 * @param {Setting} setting
 * @returns {string} empty for an event that is not worth telling, or not known
 */
export function narrate(event, setting) {
  const standIn = (event.by === "autoplay" || event.by === "clock") && term("by", event.by);
  return [happening(event, setting), whyDropped(event), standIn].filter(Boolean).join(" · ");
}

/** @param {MatchEvent} event */
function whyDropped(event) {
  if (!event.dropped) return "";
  const { reason, dice } = event.dropped;
  if (reason === "third_six") return t("dropped.third_six");
  const justRolled = event.type === "rolled" && event.dice.length === dice.length;
  return justRolled ? t("dropped.no_move") : t("dropped.no_move_for", { dice: list(dice) });
}

/**
 * @param {MatchEvent} event
 * @param {Setting} setting
 */
function happening(event, setting) {
  const mine = mySeat(setting.seats)?.seat;
  /** @param {number} seat */
  const name = (seat) => (seat === mine ? t("seat.you") : seatName(setting.seats[seat]));
  switch (event.type) {
    case "opening_rolled":
    case "rolled":
      return t(`event.${event.type}`, { name: name(event.seat), dice: list(event.dice) });
    case "started":
      return t(event.turn === mine ? "event.you_begin" : "event.started", { name: name(event.turn) });
    case "moved":
      return `${name(event.seat)} · ${moveInFull(event, setting)}`;
    case "resigned":
    case "timed_out":
      return t(`event.${event.type}`, { name: name(event.seat) });
    case "finished":
    case "cancelled":
      return t(`event.${event.type}`);
    default:
      return "";
  }
}
