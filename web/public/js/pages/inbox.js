/** @import { ListedMatch } from "../api/types.js" */
/** @import { Child } from "../dom.js" */
import { listen } from "../announcements.js";
import { inbox, refreshInbox } from "../api/inbox.js";
import { joinMatch } from "../api/seating.js";
import { api, me } from "../api/session.js";
import { h, redrawer } from "../dom.js";
import { t } from "../i18n.js";
import { go, links } from "../links.js";
import { oneAtATime } from "../timing.js";
import { setTitle } from "../title.js";
import { button } from "../ui/forms.js";
import { matchRow } from "../ui/match-row.js";
import { pagedList } from "../ui/paged.js";
import { report } from "../ui/problems.js";

/** @param {AbortSignal} signal */
export async function inboxPage(signal) {
  setTitle(t("nav.inbox"));
  const heading = h("h1", {}, t("nav.inbox"));
  if (!me()) {
    const start = h("a", { class: "button primary", href: links.home }, t("app.to_start"));
    return h("div", { class: "page narrow" }, heading, h("p", { class: "empty" }, t("inbox.empty")), start);
  }

  const current = h("div", { class: "stack" });
  const redraw = redrawer(current);
  const draw = oneAtATime(async () => {
    /** @type {(status: string) => Promise<ListedMatch[]>} */
    const mine = async (status) => (await api("GET", `/me/matches?status=${status}&limit=100`, { signal })).items;
    const open = (await Promise.all([mine("playing"), mine("waiting")])).flat();
    const others = open.filter(({ id }) => !inbox.turns.some((turn) => turn.id === id));
    redraw([inbox, others], () => [
      inbox.turns.length + inbox.invitations.length === 0 && h("p", { class: "empty" }, t("inbox.empty")),
      urgentSections(signal),
      section(t("inbox.others"), others),
    ]);
  });
  await refreshInbox();
  listen("inbox", () => draw().catch(report), signal);
  const [history] = await Promise.all([
    pagedList("/me/matches?status=finished", (match) => matchRow(match), t("profile.no_matches"), signal),
    draw(),
  ]);
  return h("div", { class: "page narrow" }, heading, current, h("h2", {}, t("profile.history")), history);
}

/**
 * The matches that wait for the player: their turns, nearest deadline first, and their invitations.
 * @param {AbortSignal} signal
 */
export function urgentSections(signal) {
  /** @param {ListedMatch} match */
  const answers = ({ id }) => [
    button(t("lobby.accept"), async () => go(links.match((await joinMatch(id, signal)).id)), "primary"),
    button(t("lobby.decline"), () => api("POST", `/matches/${id}/leave`, { signal }).finally(refreshInbox)),
  ];
  return [section(t("turn.yours"), inbox.turns), section(t("inbox.invitations"), inbox.invitations, answers)];
}

/**
 * @param {string} title
 * @param {ListedMatch[]} matches
 * @param {(match: ListedMatch) => Child} [actions]
 */
function section(title, matches, actions) {
  if (matches.length === 0) return null;
  const rows = matches.map((match) => matchRow(match, actions?.(match)));
  return h("section", { class: "stack", "aria-label": title }, h("h2", {}, title), h("ul", { class: "rows" }, rows));
}
