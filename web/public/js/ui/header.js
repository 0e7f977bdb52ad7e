/** @import { IconName } from "./icons.js" */
import { listen } from "../announcements.js";
import { inbox } from "../api/inbox.js";
import { me } from "../api/session.js";
import { connected } from "../api/transport.js";
import { fill, h, redrawer } from "../dom.js";
import { LANGUAGES, language, setLanguage, t } from "../i18n.js";
import { links } from "../links.js";
import { turnsElsewhere } from "../title.js";
import { icon } from "./icons.js";

export function header() {
  const element = h("header");
  const redraw = redrawer(element);
  const draw = () => {
    const waiting = turnsElsewhere() + inbox.invitations.length;
    const registered = me()?.guest === false;
    redraw([language, location.hash, waiting, registered], () => [
      h(
        "a",
        { class: "brand", href: links.home },
        h("img", { src: "icon.svg", alt: "" }),
        h("span", {}, t("app.name")),
      ),
      h(
        "nav",
        {},
        tab(links.inbox, "inbox", t("nav.inbox"), waiting),
        tab(links.watch, "watch", t("nav.watch")),
        tab(links.leaderboard, "cup", t("nav.leaderboard")),
        tab(links.account, "person", t(registered ? "nav.account" : "account.sign_in")),
      ),
      Object.keys(LANGUAGES)
        .filter((code) => code !== language)
        .map(languageButton),
    ]);
  };
  for (const topic of /** @type {const} */ (["language", "player", "title"])) listen(topic, draw);
  draw();
  return element;
}

/**
 * @param {string} href
 * @param {IconName} picture
 * @param {string} label
 */
function tab(href, picture, label, count = 0) {
  const badge = count > 0 && h("span", { class: "badge" }, count);
  return h("a", { href, "aria-current": location.hash === href && "page" }, icon(picture), label, badge);
}

/** @param {string} code */
function languageButton(code) {
  const onclick = () => {
    setLanguage(code);
    /** @type {HTMLElement | null} */ (document.querySelector("header .language"))?.focus();
  };
  return h("button", { class: "language", lang: code, onclick }, LANGUAGES[code].name);
}

export function connectionBanner() {
  const element = h("div", { class: "connection", role: "status" });
  const draw = () => fill(element, !connected && t("app.reconnecting"));
  listen("connection", draw);
  listen("language", draw);
  return element;
}
