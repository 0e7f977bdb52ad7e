import { h } from "../dom.js";
import { t, term } from "../i18n.js";
import { choice, field, select } from "../ui/forms.js";

const BOT_LEVELS = ["random", "casual", "strong"];
const COUNTS = [2, 3, 4, 5, 6];

/** How many play, and who takes each seat after the creator's. */
export function seatsSection() {
  const rows = COUNTS.map(seatRow);
  let players = COUNTS[0];
  /** @param {number} count */
  const setPlayers = (count) => {
    players = count;
    for (const row of rows) row.element.hidden = row.element.disabled = row.number > count;
  };
  setPlayers(players);
  const counts = COUNTS.map((count) =>
    choice({ name: "players", checked: count === players, onchange: () => setPlayers(count) }, count),
  );

  return {
    element: h(
      "fieldset",
      {},
      h("legend", {}, t("setup.players")),
      h(
        "div",
        { class: "stack" },
        h("div", { class: "choices counts" }, counts),
        rows.map((row) => row.element),
      ),
    ),
    value() {
      const taken = rows.filter(({ number }) => number <= players);
      return {
        players,
        bots: taken.map(({ kind }) => kind.value).filter((kind) => BOT_LEVELS.includes(kind)),
        invite: taken.filter(({ kind }) => kind.value === "invite").map(({ name }) => name.value.trim()),
      };
    },
  };
}

/** @param {number} number of the player, from 2 */
function seatRow(number) {
  const name = h("input", { required: true, dir: "auto", autocapitalize: "none" });
  const nameField = field(t("setup.invitee", { number }), name);
  /** @param {string} kind */
  const showName = (kind) => (nameField.hidden = name.disabled = kind !== "invite");
  showName("open");
  /** @type {[string, string][]} */
  const bots = BOT_LEVELS.map((level) => [level, t("setup.bot", { level: term("bot", level) })]);
  const kind = select([["open", t("setup.open")], ["invite", t("setup.invite")], ...bots], "open", showName);
  const element = h("fieldset", { class: "row fields" }, field(t("setup.player", { number }), kind), nameField);
  return { number, kind, name, element };
}
