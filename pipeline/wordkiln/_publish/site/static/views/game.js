// A game being played: what all boards share, from its heading to its saving and its end.

import { openSession } from "../rules/games.js";
import { resultOf } from "../rules/history.js";
import { slotOf } from "../rules/saves.js";
import { sentences, t } from "../rules/text.js";
import { difficultyName, gameName } from "../rules/wording.js";
import { askToConfirm } from "./confirm.js";
import { button, el, fill, heading, linkButton } from "./dom.js";
import { duelBoard } from "./duel_board.js";
import { ladderBoard } from "./ladder_board.js";
import { isOutdated, outcome, solutions } from "./outcome.js";
import { survivalBoard } from "./survival_board.js";

// Each takes this view, and gives {score, task, stage, controls, draw()}, and its `input` if it has
// one. All that grows or shrinks in play is on the `stage`, whose height is fixed, so that the
// `controls` below it never move.
const BOARDS = { ladder: ladderBoard, survival: survivalBoard, duel: duelBoard };

function lostWords({ lost, rules: { words, language } }) {
  const gone = lost.filter((text) => !words.find(text));
  return sentences(
    ...gone.map((text) =>
      t("{word} is no longer in the word list.", { word: language.show(text) }),
    ),
    gone.length === lost.length
      ? t("Your other words still count.")
      : t("The word list has changed, so your game has gone back to its last accepted word."),
  );
}

function listNotice(session, puzzle) {
  if (session.lost.length) return lostWords(session);
  if (isOutdated(session)) {
    return t("The word list has changed since you played. Your result keeps its figures.");
  }
  if (session.result) return null;
  if (!puzzle.revised) return null;
  return t(
    "The word list has changed since this puzzle came out. Its targets are for the present list.",
  );
}

/** The topic is in the language of the words, which need not be the page's. */
function topicLine(topic, language) {
  const [before, after] = t("Topic: {topic}").split("{topic}");
  return el("p.topic", {}, before, el("bdi", { lang: language.code }, topic), after);
}

export class GameView {
  #lastSaved;

  /** `round` is {game, puzzle, day, address, label, caption, onward(), swap}; see rounds.js. */
  constructor(site, round, onChange) {
    Object.assign(this, { site, round, onChange });
    const { game, puzzle, day } = round;
    this.slot = slotOf(game, puzzle, day);
    const saved = site.saves.read(this.slot);
    this.#lastSaved = JSON.stringify(saved);
    this.session = openSession(site, game, puzzle, saved);
    this.board = BOARDS[game](this);
    this.task = el("p.task", {}, this.board.task);
    this.notice = el("p.notice", { role: "status" }, listNotice(this.session, puzzle));
    this.trouble = el("p.notice", { role: "status" });
    this.swap = round.swap && linkButton(t("Swap for another game"), round.swap, ".quiet");
    this.deadEnd = el("div");
    this.ending = el("div");
    const onStage = el("div", {}, this.swap, this.task, this.board.stage, this.deadEnd);
    const region = { role: "group", "aria-label": t("The game so far"), tabindex: 0 };
    this.stage = el("div.stage", region, onStage);
    this.element = this.#layOut();
    // Under a changed list, the saved words may be a finished game.
    if (resultOf(this.session.record) !== resultOf(saved)) this.#save();
    this.draw();
  }

  /** Whether the player would lose nothing if another puzzle took this one's place. */
  get isUntouched() {
    return this.session.begun === null && !this.board.input?.value;
  }

  /** Whether another tab has moved in this game, so that a move here would overwrite that. */
  get isStale() {
    return JSON.stringify(this.site.saves.read(this.slot)) !== this.#lastSaved;
  }

  /** Count the game as begun, though its first word is only half typed. */
  keep() {
    if (this.session.begun !== null) return;
    this.session.begin();
    this.#save();
  }

  /** The button that ends the game, once the player has confirmed it. */
  stopButton(label) {
    const question = t("End this game and see the solution? You cannot play it again.");
    const stop = () => {
      this.session.finish();
      this.changed();
    };
    return button(label, ({ target }) => askToConfirm(target, question, t("End the game"), stop));
  }

  changed() {
    this.#save();
    this.draw();
    this.onChange();
    this.ending.querySelector("h3")?.focus();
  }

  draw() {
    const { site, round, session } = this;
    this.board.draw();
    fill(this.deadEnd, session.stuck && session.counted && outcome(site, round, session));
    this.stage.scrollTop = 0;
    if (!session.result) return;
    this.element.classList.add("over");
    for (const part of [this.task, this.swap]) part?.remove();
    fill(this.ending, outcome(site, round, session, solutions(session)));
  }

  #save() {
    const { saves } = this.site;
    const trouble = saves.write(this.slot, this.session.record);
    if (trouble && trouble !== this.trouble.textContent) fill(this.trouble, trouble);
    this.#lastSaved = JSON.stringify(saves.read(this.slot));
  }

  #layOut() {
    const { game, puzzle, caption } = this.round;
    const { score, controls } = this.board;
    const level = puzzle.difficulty && el("span.badge", {}, difficultyName(puzzle.difficulty));
    // A button leaves the focus where it is, or a phone would put its keyboard away at each press.
    const onmousedown = (event) => event.target.closest("button") && event.preventDefault();
    return el(
      `section.card.game.${game}`,
      { onmousedown },
      el("p.caption", {}, caption, " ", level),
      heading(gameName(game)),
      puzzle.topic && topicLine(puzzle.topic, this.site.language),
      [this.notice, score, this.stage, controls, this.trouble, this.ending],
    );
  }
}
