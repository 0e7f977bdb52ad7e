// A match that has not started.

/** @import { Feed } from "./feed.js" */
import { joinMatch } from "../api/seating.js";
import { api, me } from "../api/session.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { absolute, go, links } from "../links.js";
import { button } from "../ui/forms.js";
import { shareBox } from "../ui/share.js";
import { mySeat } from "./names.js";

/**
 * @param {Feed} feed
 * @param {AbortSignal} signal
 */
export function lobby(feed, signal) {
  const { id, seats, rated } = feed.match;
  const mine = mySeat(seats);
  const invited = seats.some((seat) => seat.invited && seat.invited.id === me()?.id);
  const open = seats.some((seat) => !seat.player && !seat.bot && !seat.invited);
  const leave = async () => {
    await api("POST", `${feed.path}/leave`, { signal });
    go(links.home);
  };

  if (mine) {
    const creator = mine.seat === 0;
    return h(
      "section",
      { class: "card stack" },
      h("h2", {}, t("lobby.waiting")),
      shareBox(t("lobby.share"), absolute(links.match(id))).element,
      h(
        "div",
        { class: "row" },
        creator && !rated && button(t("lobby.start"), () => feed.command("start", { bot: "casual" }), "primary"),
        button(t(creator ? "lobby.cancel" : "lobby.leave"), leave),
      ),
    );
  }
  const needsAccount = rated && me()?.guest !== false;
  const join = needsAccount
    ? h("a", { class: "button primary", href: links.signInAndReturn() }, t("lobby.sign_in"))
    : button(t("lobby.join"), async () => feed.accept(await joinMatch(id, signal)), "primary roll");
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, t(invited ? "lobby.invited" : open ? "lobby.open" : "lobby.reserved")),
    h("div", { class: "row" }, (invited || open) && join, invited && button(t("lobby.decline"), leave)),
  );
}
