// The second tap of a double tap is dropped, so that it cannot land on whatever the first has opened or moved.
// Only the keys of a keypad may be tapped that fast.
const SOON_MS = 500;
const NEAR_PX = 40;

/** @param {Event} event */
const isOnAKey = (event) => /** @type {Element} */ (event.target).matches(".key");

export function dropSecondTaps() {
  /** @type {MouseEvent | null} */
  let last = null;
  /** @param {MouseEvent} event */
  const isNear = (event) => last && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < NEAR_PX;

  /** @param {MouseEvent} event */
  function onClick(event) {
    const isByKeyboard = event.detail === 0;
    if (isByKeyboard || !(/** @type {Element} */ (event.target).closest("button, a"))) return;
    if (last && isOnAKey(last) && isOnAKey(event)) return;
    const isSecond = event.detail > 1 || (last && isNear(event) && event.timeStamp - last.timeStamp < SOON_MS);
    if (isSecond) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = event;
    }
  }

  addEventListener("click", onClick, { capture: true });
  addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" && !isNear(event)) last = null;
  });
}
