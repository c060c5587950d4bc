// A duel as it stands: the last word, the cards to tap, and the words played.

import { letterCount } from "../rules/letters.js";
import { sentences, t, tn } from "../rules/text.js";
import { button, el, figures, fill, reveal, spoken, tiles, wordList } from "./dom.js";

export function duelBoard(view) {
  const { session } = view;
  const { rules } = session;
  const { language, graph, board } = rules;
  const show = (word) => language.show(word.text);
  const score = el("div");
  const last = el("p.last");
  const played = el("div");
  const message = el("p.message", { role: "status" });
  const card = (word) => el("button.word-card", { type: "button", onclick: () => pick(word) });
  const cards = board.map(card);
  const table = el("div.cards", { role: "group", "aria-label": t("The board") }, cards);
  const again = button(t("Try again"), tryAgain, ".primary");
  const turn = el("div.notes", {}, last, message, again);
  const stop = view.stopButton(t("Give up"));
  const longest = Math.max(...board.map((word) => letterCount(word.text)));
  table.style.setProperty("--letters", longest);

  function status() {
    const { chain } = session;
    if (chain.length === 1) return t("Your move.");
    return sentences(
      t("Your opponent played {word}.", { word: show(chain.at(-1)) }),
      rules.isLost(chain) ? t("You have no move left, so this try is lost.") : t("Your move."),
    );
  }

  function pick(word) {
    if (session.result || rules.isLost(session.chain)) return;
    const { refusal } = session.play(word.text, true);
    fill(message, refusal ? el("span.refusal", {}, refusal) : status());
    if (!refusal) {
      view.changed();
      last.classList.add("fresh");
    }
    if (!again.hidden) again.focus({ preventScroll: true });
    if (!session.result) reveal(turn);
  }

  function tryAgain() {
    session.tryAgain();
    fill(message, status());
    view.changed();
    table.querySelector(".open").focus({ preventScroll: true });
    reveal(turn);
  }

  function standing({ chain, tries }) {
    const moves = rules.movesToWin(chain);
    const left = moves ? tn("{count} move", "{count} moves", moves) : t("Out of reach");
    return figures([t("To win"), left], [t("Try"), t("#{number}", { number: tries })]);
  }

  function drawCard(element, word) {
    const { chain, result } = session;
    const at = chain.findIndex((each) => each.text === word.text);
    const isOpen = !result && !rules.refusal(chain, word);
    const owner = at < 0 ? null : at % 2 ? "mine" : "theirs";
    const note = { mine: t("played by you"), theirs: t("played by your opponent") }[owner];
    element.className = sentences("word-card", owner, isOpen && "open");
    element.setAttribute("aria-disabled", Boolean(owner || result));
    fill(element, el("span", { lang: language.code }, show(word)), note && spoken(` ${note}`));
  }

  last.addEventListener("animationend", () => last.classList.remove("fresh"));
  fill(message, status());
  return {
    task: sentences(t("Tap a card. Whoever cannot move loses."), graph.instruction),
    score,
    stage: turn,
    controls: [table, stop, played],
    draw() {
      const { chain, result } = session;
      fill(score, !result && standing(session));
      last.style.setProperty("--letters", letterCount(chain.at(-1).text));
      fill(last, tiles(chain.at(-1).text, language));
      cards.forEach((element, at) => drawCard(element, board[at]));
      fill(played, chain.length > 1 && wordList(chain, language, t("The words played")));
      again.hidden = Boolean(result) || !rules.isLost(chain);
      view.stage.hidden = stop.hidden = Boolean(result);
    },
  };
}
