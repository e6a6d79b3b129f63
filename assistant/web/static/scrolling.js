// What a conversation keeps in view, when there is little room.
import { useEffect, useLayoutEffect, useRef } from "./ui.js";

/**
 * The pinned ruling gives up lines of its small print, down to one, until what follows it fits.
 * @type {(list: HTMLElement, pinned: HTMLElement) => void}
 */
function makeRoom(list, pinned) {
  const print = pinned.querySelector(".ruling");
  if (!(print instanceof HTMLElement && print.offsetHeight)) return;
  const lineHeight = Number.parseFloat(getComputedStyle(print).lineHeight);
  const lines = Math.round(print.offsetHeight / lineHeight);
  const next = pinned.nextElementSibling; // where a pinned line is drawn says nothing of where it belongs
  const below = next instanceof HTMLElement && next.offsetHeight ? list.scrollHeight - next.offsetTop : 0;
  const tooMany = Math.ceil((pinned.offsetHeight + below - list.clientHeight - 1) / lineHeight);
  list.toggleAttribute("data-tight", tooMany > 0 && lines > 1);
  list.style.setProperty("--room", String(Math.max(1, lines - tooMany)));
}

/** @param {HTMLElement} list */
function show(list) {
  list.removeAttribute("data-tight");
  const present = /** @type {HTMLElement | null} */ (list.querySelector(".present"));
  const pinned = present && getComputedStyle(present).position === "sticky" ? present : null;
  if (pinned) makeRoom(list, pinned);
  const newest = list.querySelector(".asked-for") ?? [...list.querySelectorAll("li.line")].at(-1);
  if (!(newest instanceof HTMLElement)) return;
  const isUnderIt = pinned && pinned.compareDocumentPosition(newest) & Node.DOCUMENT_POSITION_FOLLOWING;
  list.scrollTop = newest === pinned ? list.scrollHeight : newest.offsetTop - (isUnderIt ? pinned.offsetHeight : 0);
}

/**
 * Gives a ref for a list, and keeps its end in view, or the start of its newest line if that is too long to fit.
 * @param {unknown[]} changes
 */
export function useNewestInView(changes) {
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  const update = () => void (list.current && show(list.current));
  useLayoutEffect(update, changes);
  useEffect(() => {
    const observer = new ResizeObserver(update);
    if (list.current) observer.observe(list.current);
    document.fonts.ready.then(update);
    return () => observer.disconnect();
  }, []);
  return list;
}
