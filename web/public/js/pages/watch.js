import { h } from "../dom.js";
import { t } from "../i18n.js";
import { setTitle } from "../title.js";
import { matchRow } from "../ui/match-row.js";
import { pagedList } from "../ui/paged.js";

/** @param {AbortSignal} signal */
export async function watchPage(signal) {
  setTitle(t("watch.title"));
  const sections = /** @type {const} */ (["playing", "waiting", "finished"]).map(async (status) => [
    h("h2", {}, t(`watch.${status}`)),
    await pagedList(`/matches?status=${status}&limit=10`, (match) => matchRow(match), t("watch.empty"), signal),
  ]);
  return h("div", { class: "page narrow" }, h("h1", {}, t("watch.title")), await Promise.all(sections));
}
