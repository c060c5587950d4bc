// The end of a game: the verdict, a result to share, the solutions and where to go next.

import { counted, isPerfect, shareText, summary } from "../rules/wording.js";
import { button, el, fill, linkButton, wordList } from "./dom.js";

function verdict(game, result) {
  if (isPerfect(result)) return game === "ladder" ? "On par. Perfect!" : "The best there is!";
  if (game === "ladder") return result.solved ? "You made it!" : "This one got away";
  if (result.score >= result.common) return "Brilliant!";
  return result.score * 2 >= result.common ? "Well survived!" : "A short run";
}

/** Share by the phone's own sheet, or else the clipboard; failing both, show the text. */
async function share(text, report) {
  try {
    if (navigator.share && matchMedia("(pointer: coarse)").matches) await navigator.share({ text });
    else {
      await navigator.clipboard.writeText(text);
      fill(report, "Copied. It gives no word away.");
    }
  } catch (error) {
    if (error.name === "AbortError") return;
    const box = el("textarea", { readonly: "", rows: 6, "aria-label": "Your result" }, text);
    fill(report, "Copy this to share it:", box);
    box.select();
  }
}

export function outcome(site, { game, label, onward }, session) {
  const { result, hints, rules } = session;
  const { title, address } = site;
  const text = shareText({ title, address, label, game, result, hints: hints.length });
  const report = el("p.report", { role: "status" });
  const help = hints.length ? `with ${counted(hints.length, "hint")}` : "without a hint";
  const solution = ({ title: name, chain }) => [
    el("h4", {}, `${name}: ${counted(chain.length - 1, game === "ladder" ? "move" : "word")}`),
    wordList(chain, rules.language, name),
  ];
  return el(
    isPerfect(result) ? "section.outcome.perfect" : "section.outcome",
    { "aria-label": "Result" },
    el("h3", { tabindex: -1, "aria-describedby": "summary" }, verdict(game, result)),
    el("p", { id: "summary" }, summary(game, result), result.solved && `, ${help}`, "."),
    el(
      "div.actions",
      {},
      button("Share result", () => share(text, report), ".primary"),
      linkButton(onward.label, onward.href),
    ),
    report,
    rules.solutions().map(solution),
  );
}
