// A duel as it stands: the last word, the cards to tap, and the words played.

import { splitLetters } from "../rules/letters.js";
import { sentences, t, tn } from "../rules/text.js";
import { button, el, figures, fill, once, spoken, tiles, wordList } from "./dom.js";

export function duelBoard(view) {
  const { session } = view;
  const { rules } = session;
  const { language, puzzle, graph, board } = rules;
  const upper = (word) => language.upper(word.text);
  const score = el("div");
  const last = el("p.last");
  const played = el("div");
  const message = el("p.message", { role: "status" });
  const card = (word) =>
    el("button.word-card", { type: "button", onclick: once(() => pick(word)) });
  const cards = board.map(card);
  const table = el("div.cards", { role: "group", "aria-label": t("The board") }, cards);
  const again = button(t("Try again"), tryAgain, ".primary");
  const actions = el("div.actions", {}, again, view.stopButton(t("Give up")));
  const longest = Math.max(...board.map((word) => splitLetters(word.text).length));
  table.style.setProperty("--letters", longest);

  function status() {
    const { chain } = session;
    if (chain.length === 1) return t("Your move.");
    return sentences(
      t("Your opponent played {word}.", { word: upper(chain.at(-1)) }),
      rules.isLost(chain) ? t("You have no move left, so this try is lost.") : t("Your move."),
    );
  }

  function pick(word) {
    if (session.result || rules.isLost(session.chain)) return;
    const { refusal } = session.play(word.text, true);
    fill(message, refusal ? el("span.refusal", {}, refusal) : status());
    if (refusal) return message.scrollIntoView({ block: "nearest" });
    view.changed();
    last.classList.add("fresh");
    if (!again.hidden) again.focus();
  }

  function tryAgain() {
    session.tryAgain();
    fill(message, status());
    view.changed();
    table.querySelector(".open").focus();
  }

  function drawCard(element, word) {
    const { chain, result } = session;
    const turn = chain.findIndex((each) => each.text === word.text);
    const isOpen = !result && !rules.refusal(chain, word);
    const owner = turn < 0 ? null : turn % 2 ? "mine" : "theirs";
    const note = { mine: t("played by you"), theirs: t("played by your opponent") }[owner];
    element.className = sentences("word-card", owner, isOpen && "open");
    element.setAttribute("aria-disabled", Boolean(owner || result));
    fill(element, el("span", { lang: language.code }, upper(word)), note && spoken(` ${note}`));
  }

  last.addEventListener("animationend", () => last.classList.remove("fresh"));
  fill(message, status());
  return {
    task: sentences(t("Tap a card. Whoever cannot move loses."), graph.instruction),
    parts: [score, last, message, table, actions, played],
    draw() {
      const { chain, result, tries } = session;
      const target = tn("{count} move", "{count} moves", puzzle.moves_to_win);
      fill(score, figures([t("To win"), target], [t("Try"), tries]));
      last.style.setProperty("--letters", splitLetters(chain.at(-1).text).length);
      fill(last, tiles(chain.at(-1).text, language));
      cards.forEach((element, at) => drawCard(element, board[at]));
      fill(played, chain.length > 1 && wordList(chain, language, t("The words played")));
      again.hidden = Boolean(result) || !rules.isLost(chain);
      message.hidden = actions.hidden = last.hidden = Boolean(result);
    },
  };
}
