// Dialogs, and the refusals that are shown inside them, beside their cause.
/** @import { Markup, Reply } from "./types.js" */
import { MoreBelow } from "./more.js";
import { classes, html, useLayoutEffect, useRef, useState } from "./ui.js";

/**
 * It rises from the bottom, to be under the thumb. One that is typed in hangs from the top, clear of the keyboard.
 * @param {{title: string, close: () => void, problem?: string, hangs?: boolean, back?: string, children: Markup}} props
 */
export function Dialog({ title, close, problem, hangs, back = "Back", children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return html`
    <dialog ref=${dialog} class=${classes({ hangs })} onClose=${close} aria-label=${title}>
      <h2>${title}</h2>
      <div class="scrolls"><div class="contents">${children}</div><${MoreBelow} /></div>
      ${problem && html`<p class="refusal" role="alert">${problem}</p>`}
      <button class="back" onClick=${close}>${back}</button>
    </dialog>
  `;
}

/**
 * Sends one sentence at a time, and keeps the reason if it is refused.
 * @param {(reply: Reply) => void} accepted
 */
export function useSending(accepted) {
  const [problem, setProblem] = useState("");
  const isSending = useRef(false);

  /** @param {() => Promise<Reply>} say */
  async function send(say) {
    if (isSending.current) return;
    isSending.current = true;
    setProblem("");
    const reply = await say();
    isSending.current = false;
    if (reply.outcome === "refused") setProblem(reply.text);
    else accepted(reply);
  }
  return { problem, send };
}
