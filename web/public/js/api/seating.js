// The ways into a match. Each brings fresh entropy for the dice, and none can happen twice.

/** @import { CommandReply } from "./types.js" */
import { load, save } from "../storage.js";
import { api, ensurePlayer, me } from "./session.js";

/** An unanswered request older than this is not what a new click means. */
const PENDING_MS = 10 * 60_000;

/** Pages served over plain http have no `crypto.randomUUID`, but they do have this. */
function randomHex() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Makes a match, or finds one. The key outlives a reload, so asking again for one whose reply was lost gets the same.
 * @param {"/matches" | "/matches/quick"} path
 * @param {object} settings
 * @param {AbortSignal} signal
 * @returns {Promise<CommandReply>}
 */
export async function openMatch(path, settings, signal) {
  await ensurePlayer();
  const request = JSON.stringify([me()?.id, path, settings]);
  let pending = load("pending", "sessionStorage");
  if (pending?.request !== request || Date.now() - pending.at > PENDING_MS) {
    pending = { request, key: randomHex(), entropy: randomHex(), at: Date.now() };
    save("pending", pending, "sessionStorage");
  }
  const body = { ...settings, entropy: pending.entropy };
  const match = await api("POST", path, { body, headers: { "Idempotency-Key": pending.key }, signal });
  save("pending", null, "sessionStorage");
  return match;
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<CommandReply>}
 */
export async function joinMatch(id, signal) {
  await ensurePlayer();
  return api("POST", `/matches/${id}/join`, { body: { entropy: randomHex() }, signal });
}

/**
 * Makes or joins the one rematch of a finished match.
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<CommandReply>}
 */
export function joinRematch(id, signal) {
  return api("POST", `/matches/${id}/rematch`, { body: { entropy: randomHex() }, signal });
}
