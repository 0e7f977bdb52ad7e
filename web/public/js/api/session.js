// Who is signed in. All tabs share the stored session, so it is read anew at each use.

/** @import { Grant, Player } from "./types.js" */
/** @import { Options } from "./transport.js" */
import { announce } from "../announcements.js";
import { load, save } from "../storage.js";
import { oneAtATime } from "../timing.js";
import { hasCode, send } from "./transport.js";

const RENEW_EARLY_MS = 60_000;

/** @returns {(Grant & { expires_at: number }) | null} */
function stored() {
  const session = load("session");
  return session?.player ? session : null;
}

/** @returns {Player | null} */
export function me() {
  return stored()?.player ?? null;
}

let announced = JSON.stringify(me());

function announceChange() {
  const current = JSON.stringify(me());
  if (current === announced) return;
  announced = current;
  announce("player");
}

addEventListener("storage", announceChange);

/** @param {Grant | null} grant */
export function setSession(grant) {
  save("session", grant && { ...grant, expires_at: Date.now() + 1000 * grant.expires_in });
  announceChange();
}

/** Makes a guest of a visitor who is not signed in. */
export const ensurePlayer = oneAtATime(async () => {
  await renewIfDue();
  if (me()) return;
  const grant = await send("POST", "/auth/guest");
  // Another tab may have been quicker, and its guest may already have a seat.
  if (!me()) setSession(grant);
});

export async function signOut() {
  await send("POST", "/auth/logout", { body: { refresh_token: stored()?.refresh_token }, once: true });
  setSession(null);
}

/** The access token that the server last refused. */
let refused = "";

const renewIfDue = oneAtATime(async () => {
  const session = stored();
  if (!session || (session.access_token !== refused && session.expires_at - RENEW_EARLY_MS > Date.now())) return;
  const { refresh_token } = session;
  const grant = await send("POST", "/auth/refresh", { body: { refresh_token } }).catch((error) => {
    if (hasCode(error, "unauthenticated", "bad_credentials")) return null;
    throw error;
  });
  // Whatever another tab stored meanwhile is newer.
  if (stored()?.refresh_token === refresh_token) setSession(grant);
});

/**
 * Sends a request as whoever is signed in, renewing their access token as needed.
 * @param {string} method
 * @param {string} path under /v1
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export async function api(method, path, options = {}) {
  for (let retried = false; ; retried = true) {
    await renewIfDue();
    const token = stored()?.access_token;
    const headers = token ? { ...options.headers, Authorization: `Bearer ${token}` } : options.headers;
    try {
      return await send(method, path, { ...options, headers });
    } catch (error) {
      if (retried || !token || !hasCode(error, "unauthenticated")) throw error;
      refused = token;
    }
  }
}
