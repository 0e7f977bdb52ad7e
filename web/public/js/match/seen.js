// How far this browser has watched each match, and the dice commitment that it was first shown.

/** @import { Match } from "../api/types.js" */
import { load, save } from "../storage.js";

/** @typedef {{ id: string, seq: number, commitment: string | null }} Sighting */

const MATCHES_KEPT = 200;

/** @returns {Sighting[]} */
function sightings() {
  const stored = load("seen");
  return Array.isArray(stored) ? stored : [];
}

/** @param {string} id */
export function lastSeen(id) {
  return sightings().find((sighting) => sighting.id === id);
}

/**
 * @param {Match} match
 * @param {number} seq
 */
export function markSeen({ id, status, dice_commitment }, seq) {
  const before = lastSeen(id);
  const commitment = before?.commitment ?? (status === "finished" ? null : dice_commitment);
  const others = sightings().filter((sighting) => sighting.id !== id);
  // Another tab may be further on.
  save("seen", [{ id, seq: Math.max(seq, before?.seq ?? 0), commitment }, ...others].slice(0, MATCHES_KEPT));
}
