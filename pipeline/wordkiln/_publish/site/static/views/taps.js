// A double tap counts as one, whatever has come to lie under the finger since the first.

const DOUBLE_TAP_MILLISECONDS = 400;
const FINGER_PIXELS = 24;

export function ignoreSecondTaps() {
  let isTouch = false;
  let first = null;
  const isSecond = (click) => {
    // Only a mouse's clicks are counted by every browser.
    if (!isTouch) return click.detail % 2 === 0;
    if (!first || click.timeStamp - first.timeStamp > DOUBLE_TAP_MILLISECONDS) return false;
    return Math.hypot(click.x - first.x, click.y - first.y) < FINGER_PIXELS;
  };
  const check = (click) => {
    // A click by the keyboard has no `detail`, and the rack's keys are for quick typing.
    if (!click.detail) return;
    if (click.target.closest(".keys, input, textarea")) return void (first = null);
    if (!isSecond(click)) return void (first = click);
    click.preventDefault();
    click.stopPropagation();
  };
  addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType !== "mouse"), true);
  addEventListener("input", ({ isTrusted }) => isTrusted && (first = null), true);
  addEventListener("click", check, true);
}
