import { html } from "../ui.js";

export const Lobby = ({ view, views }) => html`
  <p class="kicker">${view.rules} presents</p>
  <h1 class="slab">${view.title}</h1>
  <ul class="doors">
    ${views.map(([key, { name, about }]) => html`<li><a href="#${key}"><b>${name}</b> ${about}</a></li>`)}
  </ul>
`;
