// The totals of each game, the games played, and the way to keep a copy of them.

import { exportGames, importGames } from "../rules/backup.js";
import { entries, resultOf, settleOpenGames, tally, totals } from "../rules/history.js";
import { slotOf } from "../rules/saves.js";
import { t } from "../rules/text.js";
import { gameName } from "../rules/wording.js";
import { dayList, gameTile, growingList } from "./archive.js";
import { button, el, figures, fill, heading, spoken } from "./dom.js";

const counts = ({ played, perfect }) => [
  [t("Played"), played],
  [t("Perfect"), perfect],
];

function dailyTotals(site, game) {
  const all = totals(entries(game, site), site.now());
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

/** These come from the saves, so a game that the site no longer offers keeps its record. */
function extraGames({ saves, extras, language }) {
  const played = saves.all().filter(([slot]) => slot.startsWith(slotOf("survival", { id: "" })));
  if (!played.length) return null;
  const addresses = new Map();
  for (const [size, puzzles] of extras) {
    for (const each of puzzles)
      addresses.set(slotOf("survival", each), `#extra/${size}/${each.id}`);
  }
  const row = ([slot, record]) => {
    const name = el("b", { lang: language.code }, language.upper(record.chain[0] ?? ""));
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
  const file = new Blob([exportGames(site.saves)], { type: "application/json" });
  const date = new Date(site.now()).toISOString().slice(0, 10);
  el("a", { href: URL.createObjectURL(file), download: `results-${date}.json` }).click();
}

function backup(site, onImport) {
  const report = el("p.report", { role: "status" });
  async function read() {
    const text = await picker.files[0]?.text().catch(() => "");
    if (text === undefined) return;
    // Or choosing the same file again would do nothing.
    picker.value = "";
    fill(report, importGames(site.saves, text));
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
