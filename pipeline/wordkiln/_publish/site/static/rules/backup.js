// All of a player's games as one file, and such a file merged into the games at hand.

import { isExtra } from "./extras.js";
import { canStillCount, entries, isPerfect, totals } from "./history.js";
import { FORMAT_VERSION, isGap, isSlot, parse, recordIn, slotOf } from "./saves.js";
import { sentences, t, tn } from "./text.js";

const dailySlots = ({ calendar, games }) =>
  calendar.days.flatMap((day) =>
    games.filter((game) => day.puzzles[game]).map((game) => slotOf(game, day.puzzles[game], day)),
  );

/** A site is known by its first puzzle, which never changes, and by its title or its address. */
const nameOf = (site) => ({
  title: site.title,
  address: site.address.replace(/[^/]*$/, ""),
  first: dailySlots(site)[0],
});

/** The `name` and the `text` of a file. */
export function exportGames(site) {
  const { saves, title } = site;
  const stored = ([slot, record]) => [slot, { format_version: FORMAT_VERSION, ...record }];
  const games = Object.fromEntries(saves.all().map(stored));
  const { gaps, longest } = saves;
  const date = new Date(site.now()).toISOString().slice(0, 10);
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["wordkiln"];
  return {
    name: `${words.join("-").slice(0, 50)}-results-${date}.json`,
    text: JSON.stringify({
      format_version: FORMAT_VERSION,
      site: nameOf(site),
      games,
      gaps,
      longest,
    }),
  };
}

/** A test of whether a game in a file is this site's; or null, if the whole file is another's. */
function ownership(site, file) {
  const dailies = new Set(dailySlots(site));
  if (file.site) {
    const same = (part) => file.site[part] === nameOf(site)[part];
    return dailies.has(file.site.first) && (same("title") || same("address")) ? () => true : null;
  }
  // An earlier release's file names no site, so its daily games must tell.
  const played = Object.keys(file.games).filter((slot) => isSlot(slot) && !isExtra(slot));
  const foreign = played.filter((slot) => !dailies.has(slot));
  if (foreign.length && foreign.length === played.length) return null;
  const offered = new Set(site.extras.offered.map((puzzle) => slotOf("survival", puzzle)));
  return (slot, { chain: [start = ""] }) =>
    dailies.has(slot) || offered.has(slot) || (!foreign.length && site.words.find(start));
}

const isGivenUp = (record) => record.result?.solved === false;

/** The higher the better: many words in survival, and few moves or tries in the other games. */
function merit(slot, record) {
  const { solved, score } = record.result ?? record.peak?.result ?? {};
  return !solved ? -Infinity : slot.startsWith("survival:") ? score : -score;
}

/** A go replaces ours if it is better in some way and worse in none; or, if both are open, later. */
function replaces(slot, theirs, ours) {
  if (merit(slot, theirs) < merit(slot, ours) || isPerfect(theirs) < isPerfect(ours)) return false;
  if (merit(slot, theirs) > merit(slot, ours) || isPerfect(theirs) > isPerfect(ours)) return true;
  const played = (record) => record.moved ?? record.begun;
  return !theirs.result && !ours.result && played(theirs) > played(ours);
}

/** The better of two goes at a puzzle, with the earlier times, so that it keeps either's streak. */
function merged(slot, theirs, ours) {
  const better = replaces(slot, theirs, ours) ? theirs : ours;
  const goes = [theirs, ours].filter((go) => go === better || !isGivenUp(go));
  const earliest = (time) => {
    const times = goes.map((go) => go[time]).filter(Number.isInteger);
    return times.length ? Math.min(...times) : null;
  };
  return { ...better, begun: earliest("begun"), counted: earliest("counted") };
}

/** The slots in which a game that was given up would end a streak that is still alive. */
function slotsAtStake(site) {
  const alive = site.games.filter((game) => totals(game, site).streak);
  const days = alive.flatMap((game) => entries(game, site));
  return new Set(days.filter((each) => canStillCount(each, site.now())).map(({ slot }) => slot));
}

/** Merge the text of an exported file into the site's saves, and say what came of it. */
export function importGames(site, text) {
  const { saves } = site;
  const file = parse(text) ?? {};
  if (file.games?.constructor !== Object || !Array.isArray(file.gaps)) {
    return t("That is not a whole file of exported results. Nothing has changed.");
  }
  if (file.format_version !== FORMAT_VERSION) {
    return t("That file is from another version of this site. Nothing has changed.");
  }
  const isOurs = ownership(site, file);
  if (!isOurs) return t("That file is from another site. Nothing has changed.");
  const atStake = slotsAtStake(site);
  const fateOf = ([slot, stored]) => {
    const theirs = isSlot(slot) && recordIn(stored);
    if (!theirs) return "damaged";
    if (!isOurs(slot, theirs)) return "foreign";
    if (isGivenUp(theirs) && atStake.has(slot)) return "open";
    const ours = saves.read(slot);
    const record = ours ? merged(slot, theirs, ours) : theirs;
    if (JSON.stringify(record) === JSON.stringify(ours)) return "kept";
    if (saves.write(slot, record)) return "unsaved";
    return ours && !replaces(slot, theirs, ours) ? "kept" : "added";
  };
  const counts = { added: 0 };
  for (const fate of Object.entries(file.games).map(fateOf)) counts[fate] = (counts[fate] ?? 0) + 1;
  for (const gap of file.gaps.filter(isGap)) saves.noteGap(...gap);
  for (const game of site.games) saves.noteStreak(game, file.longest?.[game]);
  const { added, kept, open, foreign, damaged, unsaved } = counts;
  return sentences(
    tn("Imported {count} game.", "Imported {count} games.", added),
    kept && tn("{count} game was here already.", "{count} games were here already.", kept),
    open &&
      tn(
        "{count} game that was given up stays open here.",
        "{count} games that were given up stay open here.",
        open,
      ),
    foreign &&
      tn(
        "{count} game of another site was left out.",
        "{count} games of another site were left out.",
        foreign,
      ),
    damaged && tn("{count} game could not be read.", "{count} games could not be read.", damaged),
    unsaved && tn("{count} game could not be saved.", "{count} games could not be saved.", unsaved),
  );
}
