/* What a redrawn table must not do to a touch: make two moves of a double tap, or lose a press. */
(function () {
  "use strict";
  const MOVES = "[data-card], [data-move], [data-deal], [data-once]";
  const [SOON, LONG_PRESS, NEAR] = [350, 1000, 20]; // milliseconds, and pixels
  let last = null, byMouse = true, lift = () => {};

  /** By the second half of a double tap, another move is under the finger. */
  function repeats({ detail, timeStamp, clientX, clientY }) {
    // A key's click has no count. A mouse counts its clicks, but not every touch screen does.
    if (!last || detail < (byMouse ? 2 : 1)) return false;
    return timeStamp - last.timeStamp < SOON && Math.hypot(clientX - last.clientX, clientY - last.clientY) < NEAR;
  }

  // A button that is drawn anew while it is pressed gets no click, so whatever draws waits for `Studio.lifted`.
  function press(target) {
    lift();
    if (target.closest?.("button")) Studio.lifted = new Promise((resolve) => setTimeout((lift = resolve), LONG_PRESS));
  }

  addEventListener("pointerdown", ({ pointerType, target }) => {
    byMouse = pointerType === "mouse";
    press(target);
  }, true);
  // The space bar too clicks only as it comes up.
  addEventListener("keydown", ({ key, repeat, target }) => key === " " && !repeat && press(target), true);
  addEventListener("pointercancel", () => lift(), true);
  addEventListener("click", (event) => {
    setTimeout(lift);
    if (!repeats(event)) return void (last = event.target.closest?.(MOVES) ? event : null);
    event.preventDefault();
    event.stopPropagation();
  }, true);
})();
