// Signs that there is more than can be seen. A phone draws no scroll bar, and a list may end just at the fold.
import { classes, html, useEffect, useRef, useState } from "./ui.js";

const TWO_LINES = 100; // characters, on a phone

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
 * A ruling's small print. Its asides, and whatever there is no room for, are folded away until a tap.
 * @param {{text: string, asides: string[]}} props
 */
export function SmallPrint({ text, asides }) {
  const [isOpen, setOpen] = useState(false);
  const gist = asides
    .reduce((left, aside) => left.replace(aside, ""), text)
    .replace(/\s*\n\s*/g, "\n")
    .trim();
  const button = html`<button aria-label="The whole ruling" aria-expanded=${isOpen} onClick=${() => setOpen(!isOpen)} />`;
  const folded = asides.length > 0 && gist !== text;
  const long = gist.length > TWO_LINES || gist.split("\n").length > 2;
  return html`<p class=${classes({ ruling: true, long, folded, unfolded: isOpen })}>${isOpen ? text : gist}${text && button}</p>`;
}
