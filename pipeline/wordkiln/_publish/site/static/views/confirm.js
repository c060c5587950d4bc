// A question that one slip of the finger cannot answer.

import { t } from "../rules/text.js";
import { button, el } from "./dom.js";

const DOUBLE_TAP_MILLISECONDS = 600;

/** It opens away from the `pressed` button, with the focus on Cancel and `yes` asleep at first. */
export function askToConfirm(pressed, question, yes, onYes) {
  const agree = button(
    yes,
    () => {
      dialog.close();
      onYes();
    },
    ".primary",
  );
  const cancel = button(t("Cancel"), () => dialog.close());
  const isLow = pressed.getBoundingClientRect().top > innerHeight / 2;
  const dialog = el(
    isLow ? "dialog.high" : "dialog.low",
    { "aria-labelledby": "question", onclose: () => dialog.remove() },
    el("p", { id: "question" }, question),
    el("div.actions", {}, cancel, agree),
  );
  agree.disabled = true;
  setTimeout(() => (agree.disabled = false), DOUBLE_TAP_MILLISECONDS);
  pressed.closest(".game").append(dialog);
  dialog.showModal();
}
