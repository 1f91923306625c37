/* A double tap is one move. By its second half the table has been redrawn, with another move under the finger. */
(function () {
  "use strict";
  const MOVES = "[data-card], [data-move], [data-deal], [data-once]";
  const [SOON, NEAR] = [350, 20]; // milliseconds and pixels
  let last = null, byMouse = true;

  function repeats({ detail, timeStamp, clientX, clientY }) {
    // A key's click has no count. A mouse counts its clicks, but not every touch screen does.
    if (!last || detail < (byMouse ? 2 : 1)) return false;
    return timeStamp - last.timeStamp < SOON && Math.hypot(clientX - last.clientX, clientY - last.clientY) < NEAR;
  }

  addEventListener("pointerdown", ({ pointerType }) => (byMouse = pointerType === "mouse"), true);
  addEventListener("click", (event) => {
    if (!repeats(event)) return void (last = event.target.closest?.(MOVES) ? event : null);
    event.preventDefault();
    event.stopPropagation();
  }, true);
})();
