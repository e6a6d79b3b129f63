// Anarchy on the web table.
import { TieMap } from "/static/map.js";
import { classes, html } from "/static/ui.js";

const ATTRIBUTES = ["body", "intellect", "wits"];
const LOWEST_SUCCESS = 4;
const NEARLY_TAKEN = 3;

export const mood = ({ board }) => classes({ anarchy: true, "colour-scene": board.colour_scene });
export const opening = (view) => view.board.goal || view.greeting;

const percent = (chance) => `${Math.round(chance * 100)}%`;
const counts = (pool) => pool.split("/").map(Number);

/** Anarchy dice are red and round-cornered and Order dice white and square, so colour is not the only sign. */
function Dice({ anarchy, order }) {
  const die = (colour) => (face) =>
    html`<i class=${classes({ die: true, [`of-${colour}`]: true, miss: face && face < LOWEST_SUCCESS })}>${face || ""}</i>`;
  const spoken = (faces) => (faces[0] ? faces.join(" ") : faces.length);
  return html`
    <span class="dice" role="img" aria-label="Anarchy ${spoken(anarchy)}, Order ${spoken(order)}">
      ${anarchy.map(die("anarchy"))}${order.map(die("order"))}
    </span>
  `;
}

function Pool({ pool }) {
  const [anarchy, order] = counts(pool).map((count) => Array(count).fill(0));
  return html`<${Dice} anarchy=${anarchy} order=${order} />`;
}

function Member({ view, name }) {
  const sheet = view.state.cast[name];
  const left = ATTRIBUTES.reduce((sum, attribute) => sum + counts(sheet[attribute])[0], 0);
  const traits = Object.entries(sheet.traits).map(([trait, colour]) => [trait, colour === "anarchy" ? "1/0" : "0/1"]);
  const notes = [...view.board.pending[name], sheet.crossings && `crossed ${sheet.crossings} of 3`].filter(Boolean);
  return html`
    <li class=${classes({ member: true, taken: sheet.status === "out", close: left <= NEARLY_TAKEN })}>
      <h2>${name} ${view.state.owed.includes(name) && html`<em>to choose</em>`} <span>${left ? `${left} left` : "taken"}</span></h2>
      <dl>${ATTRIBUTES.map((attribute) => html`<dt>${attribute}</dt><dd><${Pool} pool=${sheet[attribute]} /></dd>`)}</dl>
      <ul class="assets">
        ${[...traits, ...Object.entries(sheet.relationships)].map(([asset, pool]) => html`<li>${asset} <${Pool} pool=${pool} /></li>`)}
        ${notes.map((note) => html`<li class="hint">${note}</li>`)}
      </ul>
    </li>
  `;
}

function Conflict({ sides, odds, settled }) {
  return html`
    <section class="conflict" aria-label="The conflict">
      ${sides.map(
        (side, at) => html`
          <div class=${classes({ winner: side.name === settled?.winner })}>
            <h2>${side.name} <span>${odds ? percent(odds.win[at]) : side.name === settled?.winner && "wins"}</span></h2>
            ${side.stakes && html`<p class="hint">${side.stakes}</p>`}
            <${Dice} ...${side} />
          </div>
        `,
      )}
      <p class="flavour">${odds ? `Order flavour: ${percent(odds.order_flavour)}` : settled && `${settled.flavour} flavour`}</p>
    </section>
  `;
}

export function Stage({ view, story }) {
  const { state, board } = view;
  const kindOf = (name) => (state.cast[name].status === "out" ? "gone" : "");
  return html`
    <div class="safehouse">
      <header>
        <h1 class="slab">${view.title}</h1>
        <h2>${state.over ? "The end" : state.scene ? `${board.colour_scene ? "Colour scene" : "Scene"} ${state.scene}` : "Prologue"}</h2>
      </header>
      ${story}
      <div class="evidence">
        ${board.sides.length > 0 && html`<${Conflict} ...${board} />`}
        <${TieMap} ties=${view.ties} kindOf=${kindOf} />
      </div>
      <ul class="members" tabindex="0" aria-label="The cell">
        ${Object.keys(state.cast).map((name) => html`<${Member} key=${name} view=${view} name=${name} />`)}
      </ul>
    </div>
  `;
}

export const Sheet = ({ view, name }) =>
  view.board.sides.length && Object.keys(view.state.sides).length
    ? html`<div class="own-sheet"><${Conflict} ...${view.board} /></div>`
    : html`<ul class="own-sheet"><${Member} view=${view} name=${name} /></ul>`;
