/** @import { DiceProof, MatchEvent } from "../api/types.js" */
import { hmacSha256, sha256 } from "./sha256.js";

/** @param {Uint8Array} bytes */
const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * Every die of a match in the order rolled, the opening ones included.
 * @param {MatchEvent[]} events
 */
export function rolledDice(events) {
  return events.flatMap((event) =>
    event.type === "rolled" || event.type === "opening_rolled"
      ? event.dice.map((face) => ({ face, seat: event.seat, seq: event.seq }))
      : [],
  );
}

/**
 * Works out every die from the revealed seed, and compares it with what was rolled.
 * @param {DiceProof} proof
 * @param {MatchEvent[]} events
 * @returns {{ verdict: "fair", count: number } | { verdict: "wrong_seed" } | { verdict: "wrong_die", seq: number }}
 */
export function checkDice({ commitment, entropies, seed }, events) {
  const key = Uint8Array.from(seed?.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  if (toHex(sha256(key)) !== commitment) return { verdict: "wrong_seed" };
  const dice = rolledDice(events);
  const wrong = dice.find(({ face }, index) => {
    const digest = hmacSha256(key, new TextEncoder().encode(`${entropies.join(",")}:${index}`));
    return face !== 1 + Number(BigInt(`0x${toHex(digest.subarray(0, 16))}`) % 6n);
  });
  return wrong ? { verdict: "wrong_die", seq: wrong.seq } : { verdict: "fair", count: dice.length };
}
