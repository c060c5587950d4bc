// The end of a game: the verdict, a result to share, the solutions and where to go next.

import { isBest, isPerfect, resultOf } from "../rules/history.js";
import { goalsOf } from "../rules/survival.js";
import { t } from "../rules/text.js";
import { fullSummary, shareText } from "../rules/wording.js";
import { button, el, fill, linkButton, wordList } from "./dom.js";

function survivalVerdict(puzzle, result) {
  const { score, common } = result;
  const goal = goalsOf(puzzle, result).filter((each) => each.score <= score);
  const praise = { good: t("A good run!"), great: t("A great run!") }[goal.at(-1)?.name];
  if (score >= common) return t("Brilliant!");
  return praise ?? (score * 2 >= common ? t("Well survived!") : t("A short run"));
}

function verdict(game, puzzle, record) {
  const { result } = record;
  if (isPerfect(record)) {
    const ladder = t("On par. Perfect!");
    return { ladder, survival: t("The best there is!"), duel: t("First try. Perfect!") }[game];
  }
  if (isBest(result)) return t("You got there, with help");
  if (game === "survival") return survivalVerdict(puzzle, result);
  if (!result.solved) return t("This one got away");
  return game === "duel" ? t("You won!") : t("You made it!");
}

/** Whether a game ended against other targets than the present word list gives. */
export function isOutdated({ result, rules }) {
  const present = rules.result([rules.start]);
  return Boolean(result) && (result.best !== present.best || result.common !== present.common);
}

/** Share by the phone's own sheet, or else the clipboard; failing both, show the text. */
async function share(text, report) {
  try {
    if (navigator.share && matchMedia("(pointer: coarse)").matches) await navigator.share({ text });
    else {
      await navigator.clipboard.writeText(text);
      fill(report, t("Copied. It gives no word away."));
    }
  } catch (error) {
    if (error.name === "AbortError") return;
    const box = el("textarea", { readonly: "", rows: 6, "aria-label": t("Your result") }, text);
    fill(report, t("Copy this to share it:"), box);
    box.select();
  }
}

/** The solutions under their titles, but for one that the player's own words already show. */
export function solutions(session) {
  const { rules, chain: played } = session;
  let found = rules.solutions();
  // The usual titles would set a second best score beside the result's own.
  const title = t("A solution with the present word list");
  if (isOutdated(session)) found = [{ ...found.at(-1), title }];
  const spelt = (chain) => chain.map((word) => word.text).join();
  return found
    .filter(({ chain }) => spelt(chain) !== spelt(played))
    .map(({ title, chain }) => [el("h4", {}, title), wordList(chain, rules.language, title)]);
}

/** The verdict on a game that has ended or is at a dead end, with whatever is to go `below` it. */
export function outcome(site, { game, puzzle, label, address, onward }, session, below) {
  const { title, language } = site;
  const record = { ...session.record, result: resultOf(session.record) };
  const keyLetter = puzzle.key_letter && language.upper(puzzle.key_letter);
  const text = shareText({ title, link: site.address + address, label, game, keyLetter, record });
  const last = { word: language.show(record.chain.at(-1)) };
  const isWonDuel = game === "duel" && record.result.solved;
  const report = el("p.report", { role: "status" });
  const next = onward();
  return el(
    isPerfect(record) ? "section.outcome.perfect" : "section.outcome",
    { "aria-label": t("Result") },
    el("h3", { tabindex: -1, "aria-describedby": "summary" }, verdict(game, puzzle, record)),
    isWonDuel &&
      el("p", {}, t("Your opponent is stuck: no card is left that can follow {word}.", last)),
    el("p", { id: "summary" }, fullSummary(game, record)),
    el(
      "div.actions",
      {},
      button(t("Share result"), () => share(text, report), ".primary"),
      linkButton(next.label, next.href),
    ),
    report,
    below,
  );
}
