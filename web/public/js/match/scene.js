// What the table looks like after each event. Events state their outcomes, so this takes no rules.

/** @import { MatchEvent, Turn } from "../api/types.js" */

/**
 * @typedef {object} Scene
 * @property {number[][]} tokens by seat; empty before the start
 * @property {Turn | null} next
 * @property {number[][]} rolls each seat's last
 * @property {number | null} roller who rolled last
 * @property {MatchEvent | null} event that led here
 */

/** @type {Scene} */
export const EMPTY_SCENE = { tokens: [], next: null, rolls: [], roller: null, event: null };

/**
 * @param {Scene} before
 * @param {MatchEvent} event
 * @returns {Scene}
 */
export function advance(before, event) {
  const tokens = before.tokens.map((positions) => [...positions]);
  const scene = { ...before, tokens, rolls: [...before.rolls], next: event.next ?? before.next, event };
  switch (event.type) {
    case "started":
      return { ...scene, tokens: event.tokens };
    case "opening_rolled":
    case "rolled":
      scene.rolls[event.seat] = event.dice;
      return { ...scene, roller: event.seat };
    case "moved":
      for (const token of [event.token, event.partner ?? event.token]) tokens[event.seat][token] = event.to;
      for (const { seat, token } of event.captures) tokens[seat][token] = 0;
      return scene;
    case "resigned":
      tokens[event.seat]?.fill(0);
      return scene;
    default:
      return scene;
  }
}
