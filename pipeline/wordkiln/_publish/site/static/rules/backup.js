// All of a player's games as one file, and such a file merged into the games at hand.

import { FORMAT_VERSION, isGap, isSlot, parse, recordIn } from "./saves.js";
import { sentences, t, tn } from "./text.js";

export function exportGames(saves) {
  const stored = ([slot, record]) => [slot, { format_version: FORMAT_VERSION, ...record }];
  const games = Object.fromEntries(saves.all().map(stored));
  return JSON.stringify({ format_version: FORMAT_VERSION, games, gaps: saves.gaps });
}

/** The go that ended first stands, as only it can have kept a streak; else the one played last. */
function replaces(theirs, ours) {
  if (!ours) return true;
  const ended = (record) => record.deadEnd?.reached ?? record.finished ?? Infinity;
  if (ended(theirs) !== ended(ours)) return ended(theirs) < ended(ours);
  const played = (record) => record.finished ?? record.moved ?? record.begun;
  return !ours.result && (Boolean(theirs.result) || played(theirs) > played(ours));
}

/** Merge the text of an exported file into `saves`, and say what came of it. */
export function importGames(saves, text) {
  const { format_version: version, games, gaps } = parse(text) ?? {};
  if (games?.constructor !== Object || !Array.isArray(gaps)) {
    return t("That is not a whole file of exported results. Nothing has changed.");
  }
  if (version !== FORMAT_VERSION) {
    return t("That file is from another version of this site. Nothing has changed.");
  }
  const counts = { added: 0, kept: 0, damaged: 0, unsaved: 0 };
  for (const [slot, stored] of Object.entries(games)) {
    const record = isSlot(slot) && recordIn(stored);
    if (!record) counts.damaged += 1;
    else if (!replaces(record, saves.read(slot))) counts.kept += 1;
    else counts[saves.write(slot, record) ? "unsaved" : "added"] += 1;
  }
  for (const gap of gaps.filter(isGap)) saves.noteGap(...gap);
  const { added, kept, damaged, unsaved } = counts;
  return sentences(
    tn("Imported {count} game.", "Imported {count} games.", added),
    kept && tn("{count} game was here already.", "{count} games were here already.", kept),
    damaged && tn("{count} game could not be read.", "{count} games could not be read.", damaged),
    unsaved && tn("{count} game could not be saved.", "{count} games could not be saved.", unsaved),
  );
}
