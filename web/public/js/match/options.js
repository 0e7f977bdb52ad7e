// What a player may change or give up in a running match, and the rules that it is played by.

/** @import { Match } from "../api/types.js" */
/** @import { Feed } from "./feed.js" */
import { presets, ruleOptions } from "../api/catalog.js";
import { fill, h } from "../dom.js";
import { t, term } from "../i18n.js";
import { absolute, links } from "../links.js";
import { optionLabel, valueLabel } from "../setup/house-rules.js";
import { button, confirmed, field, select } from "../ui/forms.js";
import { terms } from "../ui/match-row.js";
import { report } from "../ui/problems.js";
import { shareBox } from "../ui/share.js";
import { mySeat } from "./names.js";
import { speedField } from "./speed.js";

/**
 * The viewer's seat, while they still have a part in the match.
 * @param {Match} match
 */
export function activeSeat({ status, seats, position }) {
  const mine = mySeat(seats);
  return mine && status === "playing" && !position?.places[mine.seat] ? mine : undefined;
}

/** @param {Feed} feed */
export function playerOptions(feed) {
  const seat = activeSeat(feed.match);
  if (!seat) return null;
  const current = () => mySeat(feed.match.seats)?.autoplay ?? "off";
  /** @param {string} mode */
  const setAutoplay = (mode) => feed.command("autoplay", { mode }, "PUT");
  const modes = feed.match.rated ? ["off", "forced"] : ["off", "forced", "routine", "all"];
  const autoplay = select(
    modes.map((mode) => [mode, term("autoplay", mode)]),
    seat.autoplay,
    (mode) =>
      setAutoplay(mode).catch((error) => {
        autoplay.value = current();
        report(error);
      }),
  );
  const resign = async () => {
    if (await confirmed(t("match.resign_question"), t("match.resign"))) await feed.command("resign");
  };
  return h(
    "div",
    { class: "card stack" },
    seat.away && [h("p", {}, t("match.away")), button(t("match.return"), () => setAutoplay(current()), "primary")],
    h("div", { class: "row fields" }, field(t("match.autoplay"), autoplay), speedField()),
    button(t("match.resign"), resign, "quiet"),
  );
}

/**
 * The match's terms, which unfold into how its rules differ from classic, and its link.
 * @param {Match} match
 */
export function aboutMatch(match) {
  const differences = h("dl", { class: "rule-list" });
  const unfold = async () => {
    const [all, options] = await Promise.all([presets(), ruleOptions()]);
    const classic = all.find(({ name }) => name === "classic")?.rules;
    const changed = options.filter(({ name }) => String(match.rules[name]) !== String(classic?.[name]));
    fill(
      differences,
      changed.map((option) => [
        h("dt", {}, optionLabel(option)),
        h("dd", {}, valueLabel(option.name, match.rules[option.name])),
      ]),
    );
  };
  return h(
    "details",
    { class: "card", ontoggle: () => unfold().catch(report) },
    h("summary", {}, terms(match)),
    h(
      "div",
      { class: "stack" },
      h("p", {}, term("preset_note", match.preset, "")),
      differences,
      shareBox(t("match.link"), absolute(links.match(match.id))).element,
      h("small", {}, t("dice.commitment"), h("code", { dir: "ltr" }, match.dice_commitment)),
    ),
  );
}
