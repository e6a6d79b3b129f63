// The front door: what is on tonight, and the way to each view.
/** @import { ViewProps } from "../types.js" */
import * as api from "../api.js";
import { html } from "../ui.js";

/** @param {ViewProps} props */
export function Lobby({ view, views, board, canInvite }) {
  const invitation = html`
    <figure class="invitation"><img src=${api.url("invitation")} alt="The join link, as a QR code" /> Scan to join</figure>
  `;
  return html`
    <p class="kicker">${view.rules} presents</p>
    <h1 class="slab">${view.title}</h1>
    ${view.playable.length > 0 && html`<p class="billing">${board.opening(view)}</p> <p>Starring <b>${view.playable.join(" · ")}</b></p>`}
    <ul class="doors">
      ${views.map(([key, { name, about }]) => html`<li><a href="#${key}"><b>${name}</b> ${about}</a></li>`)}
    </ul>
    ${canInvite && invitation}
  `;
}
