// A television cannot be scrolled, so type shrinks until all of it fits.
import { useEffect, useLayoutEffect, useRef } from "./ui.js";

const SMALLEST = 0.3;
const STEP = 0.95;

/** Gives a ref for an element whose style sizes its type by `--fit`. */
export function useFit() {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  function fit() {
    const element = box.current;
    if (!element) return;
    const parts = [element, ...element.children];
    const overflows = () =>
      element.scrollHeight > element.clientHeight + 1 || parts.some((one) => one.scrollWidth > one.clientWidth + 1);
    for (let scale = 1; scale > SMALLEST; scale *= STEP) {
      element.style.setProperty("--fit", String(scale));
      if (!overflows()) return;
    }
  }
  useLayoutEffect(fit);
  useEffect(() => {
    const observer = new ResizeObserver(() => requestAnimationFrame(fit));
    if (box.current) observer.observe(box.current);
    document.fonts.ready.then(fit);
    return () => observer.disconnect();
  }, []);
  return box;
}
