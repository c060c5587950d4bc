// A way from an older game to the present one, or back to one that midnight interrupted.

import { entries, isCarriedOver } from "../rules/history.js";
import { t } from "../rules/text.js";
import { el } from "./dom.js";
import { isWaiting } from "./rounds.js";

const offer = (text, label, href) => el("p", {}, `${text} `, el("a", { href }, label));

export function banner(site, { game, day }) {
  const now = site.now();
  const today = site.calendar.current(now);
  if (!day) return null;
  if (!today && !site.calendar.next(now)) {
    return offer(t("There are no more puzzles."), t("Open the archive"), "#archive");
  }
  if (day !== today) {
    if (!isWaiting(site, game, today)) return null;
    return offer(t("A newer puzzle is out."), t("Play #{number}", today), `#${game}`);
  }
  const left = entries(game, site).find((entry) => isCarriedOver(entry, now))?.day;
  if (!left) return null;
  const href = `#${game}/${left.date}`;
  return offer(t("Your last game can still count."), t("Finish #{number}", left), href);
}
