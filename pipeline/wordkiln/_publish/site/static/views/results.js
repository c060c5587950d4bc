// The totals of each game, the games played, and the way to keep a copy of them.

import { exportGames, importGames } from "../rules/backup.js";
import { isExtra } from "../rules/extras.js";
import { entries, resultOf, settleOpenGames, tally, totals } from "../rules/history.js";
import { slotOf } from "../rules/saves.js";
import { t } from "../rules/text.js";
import { gameName } from "../rules/wording.js";
import { dayList, gameTile, growingList } from "./archive.js";
import { button, el, figures, fill, heading, spoken } from "./dom.js";
import { extraAddress } from "./rounds.js";

const counts = ({ played, perfect }) => [
  [t("Played"), played],
  [t("Perfect"), perfect],
];

function dailyTotals(site, game) {
  const all = totals(game, site);
  const streaks = [
    [t("Streak"), all.streak],
    [t("Longest"), all.longest],
  ];
  return [el("h3", {}, gameName(game)), figures(...counts(all), ...streaks)];
}

function playedDays(site) {
  const played = site.games.flatMap((game) => entries(game, site));
  const days = new Set(played.filter(({ record }) => resultOf(record)).map(({ day }) => day));
  const inOrder = site.calendar.days.filter((day) => days.has(day));
  return days.size > 0 && [el("h3", {}, t("Days played")), dayList(site, inOrder)];
}

/** These come from the saves, so a game that can no longer be played keeps its record. */
function extraGames({ saves, extras, language }) {
  const played = saves.all(isExtra);
  if (!played.length) return null;
  const addresses = new Map(
    extras.all().map((each) => [slotOf("survival", each), extraAddress(each)]),
  );
  const row = ([slot, record]) => {
    const name = el("b", { lang: language.code }, language.show(record.chain[0] ?? ""));
    const href = addresses.get(slot) ?? null;
    return el("li", {}, gameTile("survival", [name, spoken(": ")], record, href));
  };
  played.sort(([, one], [, other]) => other.begun - one.begun);
  return [
    el("h3", {}, t("Extra games")),
    figures(...counts(tally(played.map(([, record]) => record)))),
    growingList("ol.extras", played, row, t("Earlier games")),
  ];
}

function download(site) {
  const { name, text } = exportGames(site);
  const file = new Blob([text], { type: "application/json" });
  el("a", { href: URL.createObjectURL(file), download: name }).click();
}

function backup(site, onImport) {
  const report = el("p.report", { role: "status" });
  async function read() {
    const text = await picker.files[0]?.text().catch(() => "");
    if (text === undefined) return;
    // Or choosing the same file again would do nothing.
    picker.value = "";
    fill(report, importGames(site, text));
    settleOpenGames(site);
    onImport();
  }
  const picker = el("input", { type: "file", accept: ".json", hidden: "", onchange: read });
  const why = t(
    "Results are kept only in this browser, and Safari may delete them after seven days without a visit. Export a copy to keep them safe, or to move them to another device.",
  );
  return [
    el("h3", {}, t("Keep a copy")),
    el("p.task", {}, why),
    el(
      "div.actions",
      {},
      button(t("Export results"), () => download(site)),
      button(t("Import results"), () => picker.click()),
    ),
    picker,
    report,
  ];
}

/** `onChange` is called when an import has changed the saved games. */
export function results(site, onChange) {
  const [above, below] = [el("div.stack"), el("div.stack")];
  const draw = () => {
    fill(
      above,
      site.games.map((game) => dailyTotals(site, game)),
    );
    fill(below, extraGames(site), playedDays(site));
  };
  const copy = backup(site, () => {
    draw();
    onChange();
  });
  draw();
  return el("section.card", {}, heading(t("Your results")), above, copy, below);
}
