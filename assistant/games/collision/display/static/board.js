// Collision on the web table.
import { TieMap } from "/static/map.js";
import { classes, html } from "/static/ui.js";

const CHIPS_A_STACK = 10;
const MOST_CHIPS = 60;
const TIMES = { flip: "Earlier", flashback: "Flashback" };

export const mood = ({ state }) => classes({ silent: state.silent, [state.time]: true });
export const opening = (view) => view.board.downer || view.greeting;

function characters({ board, state }) {
  return board.cards.map((card) => ({ ...card, ...state.cast[card.name], rigged: state.rigged.includes(card.name) }));
}

function kindOf(one) {
  if (one.status === "dead" && !one.rigged) return "gone";
  if (one.untouchable) return "villain";
  return "piss" in one || one.rigged ? "ours" : "";
}

function Card({ one }) {
  const stamp = one.rigged ? "rigged" : one.status !== "alive" && one.status;
  const second = "piss" in one ? ["Piss", one.piss] : ["Price", one.untouchable ? "✕" : one.vinegar];
  return html`
    <li class="card ${kindOf(one)}">
      <h2>${one.name}</h2>
      <p class="role">${one.stereotype}${one.untouchable && ", untouchable"}</p>
      <p class="scores"><span>Vinegar <b>${one.vinegar}</b></span> <span>${second[0]} <b>${second[1]}</b></span></p>
      ${stamp && html`<p class="stamp ${stamp}">${stamp}</p>`}
    </li>
  `;
}

function Pile({ pile }) {
  const shown = Math.min(pile, MOST_CHIPS);
  const stacks = Array.from({ length: Math.ceil(shown / CHIPS_A_STACK) }, (_, at) => Math.min(CHIPS_A_STACK, shown - at * CHIPS_A_STACK));
  return html`
    <section class="pile" aria-label="The pile">
      <h2><b key=${pile}>${pile}</b> misfortune</h2>
      <div class="chips" aria-hidden="true">
        ${stacks.map((height) => html`<div>${Array.from({ length: height }, () => html`<i />`)}</div>`)}
      </div>
    </section>
  `;
}

const Chart = ({ chart, fight }) => html`
  <ol class="chart" aria-label=${fight ? "The chart, in a fight" : "The chart"}>
    ${chart.map(({ band, name, lit }) => html`<li aria-current=${lit ? "true" : null}><span>${band}</span> ${name}</li>`)}
  </ol>
`;

const TitleCard = ({ kicker, name, role }) => html`
  <section class="title-card" key=${kicker}>
    <p class="kicker">${kicker}</p>
    <h2>${name}</h2>
    <p>${role}</p>
  </section>
`;

export function Stage({ view, story }) {
  const { state, board } = view;
  const cast = characters(view);
  const named = (name) => cast.find((one) => one.name === name);
  const titleCard =
    (state.over && { kicker: view.title, name: "The End" }) ||
    (state.frozen && { kicker: "Freeze frame", name: board.star ?? view.title, role: named(board.star)?.stereotype });
  return html`
    <div class="stage">
      <header>
        <h1 class="slab">${view.title}</h1>
        <h2>${TIMES[state.time] && html`<em>${TIMES[state.time]}</em>`} Scene ${state.scene}</h2>
      </header>
      <${Pile} pile=${state.pile} />
      <${Chart} ...${board} />
      ${story}
      ${titleCard ? html`<${TitleCard} ...${titleCard} />` : html`<${TieMap} ties=${view.ties} kindOf=${(name) => kindOf(named(name))} />`}
      <ul class="cards" tabindex="0" aria-label="The cast">${cast.map((one) => html`<${Card} key=${one.name} one=${one} />`)}</ul>
    </div>
  `;
}

export const Sheet = ({ view, name }) =>
  html`<ul class="sheet"><${Card} one=${characters(view).find((one) => one.name === name)} /></ul>`;
