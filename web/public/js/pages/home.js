/** @import { IconName } from "../ui/icons.js" */
import { listen } from "../announcements.js";
import { layoutOf } from "../api/catalog.js";
import { inbox } from "../api/inbox.js";
import { openMatch } from "../api/seating.js";
import { me } from "../api/session.js";
import { Board } from "../board/board.js";
import { h, redrawer } from "../dom.js";
import { t } from "../i18n.js";
import { go, links } from "../links.js";
import { LIVE_SECONDS } from "../setup/pace.js";
import { button } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { urgentSections } from "./inbox.js";

const RULES = { preset: "modern" };
const AGAINST_BOTS = { rules: RULES, bots: ["casual", "casual", "casual"], clock: null };
const QUICK_MATCH = { rules: RULES, players: 2, clock: { seconds_per_turn: LIVE_SECONDS } };
const COVER_POSITION = [
  [0, 9, 9, 54],
  [0, 0, 4, 31],
  [0, 12, 22, 57],
  [0, 0, 1, 43],
];

/** @param {AbortSignal} signal */
export async function homePage(signal) {
  /** @type {(...request: ["/matches" | "/matches/quick", object]) => () => Promise<void>} */
  const start = (path, settings) => async () => go(links.match((await openMatch(path, settings, signal)).id));
  const personal = h("div", { class: "stack" });
  const redraw = redrawer(personal);
  const draw = () =>
    redraw([inbox, me()], () => [
      urgentSections(signal),
      me()?.guest && h("a", { href: links.account }, t("home.keep")),
    ]);
  listen("inbox", draw, signal);
  draw();

  const ways = h(
    "div",
    { class: "stack" },
    h("h1", {}, t("home.title")),
    h("p", { class: "lead" }, t("home.lead")),
    button(way("robot", t("home.bots"), t("home.bots_note")), start("/matches", AGAINST_BOTS), "primary way"),
    h("a", { class: "button way", href: links.setup }, way("people", t("home.friends"), t("home.friends_note"))),
    button(way("bolt", t("home.quick"), t("home.quick_note")), start("/matches/quick", QUICK_MATCH), "way"),
  );
  return h("div", { class: "page home" }, ways, await cover(), personal);
}

/**
 * @param {IconName} picture
 * @param {string} title
 * @param {string} note
 */
function way(picture, title, note) {
  return [icon(picture), h("span", {}, h("strong", {}, title), h("small", {}, note))];
}

async function cover() {
  const layout = await layoutOf("cross");
  const board = new Board(layout, { safe_squares: "stars_and_starts" }, layout.arms);
  board.pieces.arrange(COVER_POSITION);
  return h("div", { class: "cover", "aria-hidden": "true" }, board.element);
}
