// Signs that there is more than can be seen. A phone draws no scroll bar, and a list may end just at the fold.
import { html, useEffect, useRef, useState } from "./ui.js";

/** Goes last in something that scrolls, and shows until its end is reached. */
export function MoreBelow() {
  const end = useRef(/** @type {HTMLElement | null} */ (null));
  const [isAtTheEnd, setAtTheEnd] = useState(true);
  useEffect(() => {
    const within = { root: end.current?.parentElement, rootMargin: "12px" };
    const observer = new IntersectionObserver((seen) => setAtTheEnd(seen[seen.length - 1].isIntersecting), within);
    if (end.current) observer.observe(end.current);
    return () => observer.disconnect();
  }, []);
  return html`<div class="more-below" aria-hidden="true"><b hidden=${isAtTheEnd}>More below ▾</b></div><div ref=${end} />`;
}

/**
 * Small print, which a view's style may cut short. If it does, a tap unfolds it.
 * @param {{text: string}} props
 */
export function SmallPrint({ text }) {
  const print = useRef(/** @type {HTMLElement | null} */ (null));
  const [isCut, setCut] = useState(false);
  const [isOpen, setOpen] = useState(false);
  useEffect(() => {
    const observer = new ResizeObserver(([{ target }]) => setCut(target.scrollHeight > target.clientHeight + 2));
    if (print.current) observer.observe(print.current);
    return () => observer.disconnect();
  }, [text]);
  const button = html`<button aria-label="The whole ruling" aria-expanded=${isOpen} onClick=${() => setOpen(!isOpen)} />`;
  return html`<p class="ruling ${isOpen ? "unfolded" : ""}" ref=${print}>${text}${(isCut || isOpen) && button}</p>`;
}
