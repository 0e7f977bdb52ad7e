// The tab's title, which says when it is the player's turn.

import { listen } from "./announcements.js";
import { inbox } from "./api/inbox.js";
import { t } from "./i18n.js";

let page = "";
/** The match on the screen is known more recently than the inbox knows it. */
let onScreen = { id: "", myTurn: false };

/** How many matches wait for the player's move. */
export function turnsWaiting() {
  return inbox.turns.filter(({ id }) => id !== onScreen.id).length + Number(onScreen.myTurn);
}

function draw() {
  const turns = turnsWaiting();
  const alert = turns > 0 && `(${turns}) ${t("turn.yours")}`;
  document.title = [alert, page, t("app.name")].filter(Boolean).join(" · ");
}

/**
 * @param {string} name of the page
 * @param {{ id: string, myTurn: boolean }} [match] that it shows
 */
export function setTitle(name, match = { id: "", myTurn: false }) {
  page = name;
  onScreen = match;
  draw();
}

listen("inbox", draw);
