// The front door: what is on tonight, and the way to each view.
/** @import { ViewProps } from "../types.js" */
import * as api from "../api.js";
import { html } from "../ui.js";

/** @param {{gm: boolean}} props */
export function Uncast({ gm }) {
  const advice = gm
    ? html`Start from a ready-made cast under <a href="#games">Games</a>, or make your own: say “prep” in the <a href="#chat">Chat</a>.`
    : "The GM can start from a ready-made cast under Games, or say “prep” in the Chat.";
  return html`<p>Nobody has been cast yet. ${advice}</p>`;
}

/** @param {ViewProps} props */
export function Lobby({ view, views, board, gm, canInvite }) {
  const billing = html`<p class="billing">${board.opening(view)}</p> <p>Starring <b>${view.playable.join(" · ")}</b></p>`;
  const invitation = html`
    <figure class="invitation"><img src=${api.url("invitation")} alt="The join link, as a QR code" /> Scan to join</figure>
  `;
  return html`
    <p class="kicker">${view.rules} presents</p>
    <h1 class="slab">${view.title}</h1>
    ${view.playable.length ? billing : html`<${Uncast} gm=${gm} />`}
    <ul class="doors">
      ${views.map(([key, { name, about }]) => html`<li><a href="#${key}"><b>${name}</b> ${about}</a></li>`)}
    </ul>
    ${canInvite && invitation}
  `;
}
