// Collision on the web table.
/** @import { Markup, Snapshot } from "/static/types.js" */
import { useFit } from "/static/fit.js";
import { TieMap } from "/static/map.js";
import { classes, html } from "/static/ui.js";
import { Attack } from "./attack.js";
import { IN_A_FIGHT, Ladder } from "./ladder.js";
import { TakeOver } from "./take-over.js";

/**
 * @typedef {{status: string, vinegar: number, piss?: number}} Scored
 * @typedef {{pile: number, scene: number, time: string, frozen: boolean, silent: boolean, rigged: string[], over: boolean, cast: Record<string, Scored>}} State
 * @typedef {{name: string, stereotype: string, untouchable: boolean, bosses: string[]}} Billing
 * @typedef {{chart: {band: string, name: string, lit: boolean}[], fight: boolean, star: string | null, downer: string, cards: Billing[]}} Board
 * @typedef {Snapshot<State, Board>} View
 * @typedef {Billing & Scored & {rigged: boolean}} Character
 */

const CHIPS_A_STACK = 10;
const MOST_CHIPS = 60;
const CARDS_A_ROW = 10;
/** @type {Record<string, string>} */
const TIMES = { flip: "Earlier", flashback: "Flashback" };

export const menus = {
  Fail: { Menu: Ladder, hangs: true },
  "A secondary attacks": { Menu: Attack, hangs: true },
  "Take over": { Menu: TakeOver },
};
export const inMenus = [IN_A_FIGHT];
export const dock = () => ["Fail", "Succeed", "Take on", "Lose to", "Take over", "Film tricks", "Scene"];
export const mood = (/** @type {View} */ { state }) => classes({ silent: state.silent, [state.time]: true });
export const opening = (/** @type {View} */ view) => view.board.downer || view.greeting;
export const borrowed = (/** @type {View} */ view) => view.state.rigged;

/** @type {(view: View, name: string) => Character} */
function character({ board, state }, name) {
  const billing = /** @type {Billing} */ (board.cards.find((card) => card.name === name));
  return { ...billing, ...state.cast[name], rigged: state.rigged.includes(name) };
}

/** @param {Character} one */
function kindOf(one) {
  if (one.status === "dead" && !one.rigged) return "gone";
  if (one.untouchable) return "villain";
  return "piss" in one || one.rigged ? "ours" : "";
}

/** @param {{one: Character}} props */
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

/** @param {{view: View}} props */
function Cards({ view }) {
  const cast = view.board.cards.map(({ name }) => character(view, name));
  const rows = Math.ceil(cast.length / CARDS_A_ROW);
  return html`
    <ul class=${classes({ cards: true, crowded: rows > 1 })} ref=${useFit()} style=${{ "--across": String(Math.ceil(cast.length / rows)) }} aria-label="The cast">
      ${cast.map((one) => html`<${Card} key=${one.name} one=${one} />`)}
    </ul>
  `;
}

/** @param {{pile: number}} props */
function Pile({ pile }) {
  const shown = Math.min(pile, MOST_CHIPS);
  const stacks = Array.from({ length: Math.ceil(shown / CHIPS_A_STACK) }, (_, at) =>
    Math.min(CHIPS_A_STACK, shown - at * CHIPS_A_STACK),
  );
  return html`
    <section class="pile" aria-label="The pile">
      <h2><b key=${pile}>${pile}</b> misfortune</h2>
      <div class="chips" aria-hidden="true">
        ${stacks.map((height) => html`<div>${Array.from({ length: height }, () => html`<i />`)}</div>`)}
      </div>
    </section>
  `;
}

/** @param {Board} props */
const Chart = ({ chart, fight }) => html`
  <ol class="chart" aria-label=${fight ? "The chart, in a fight" : "The chart"}>
    ${chart.map(({ band, name, lit }) => html`<li aria-current=${lit ? "true" : null}><span>${band}</span> ${name}</li>`)}
  </ol>
`;

/** @param {{kicker: string, name: string, role?: string}} props */
const TitleCard = ({ kicker, name, role }) => html`
  <section class="title-card" key=${kicker}>
    <p class="kicker">${kicker}</p>
    <h2>${name}</h2>
    <p>${role}</p>
  </section>
`;

/** @param {{view: View, story: Markup}} props */
export function Stage({ view, story }) {
  const { state, board } = view;
  const role = board.cards.find((card) => card.name === board.star)?.stereotype;
  const titleCard =
    (state.over && { kicker: view.title, name: "The End" }) ||
    (state.frozen && { kicker: "Freeze frame", name: board.star ?? view.title, role });
  const map = html`<${TieMap} ties=${view.ties} kindOf=${(/** @type {string} */ name) => kindOf(character(view, name))} />`;
  return html`
    <div class="stage">
      <header>
        <h1 class="slab">${view.title}</h1>
        <h2>${TIMES[state.time] && html`<em>${TIMES[state.time]}</em>`} Scene ${state.scene}</h2>
      </header>
      <${Pile} pile=${state.pile} />
      <${Chart} ...${board} />
      ${story} ${titleCard ? html`<${TitleCard} ...${titleCard} />` : map}
      <${Cards} view=${view} />
    </div>
  `;
}

/** @param {{view: View, name: string}} props */
export function Scores({ view, name }) {
  const { vinegar, piss, status } = view.state.cast[name];
  return html`
    ${status !== "alive" && html`<em class="fate ${status}">${status}</em>`}
    <span>Vinegar <i>${vinegar}</i></span>
    ${piss !== undefined && html`<span>Piss <i>${piss}</i></span>`}
    <span class="shared">Pile <i key=${view.state.pile}>${view.state.pile}</i></span>
  `;
}

/** @param {{view: View, name: string}} props */
export function Sheet({ view, name }) {
  const ties = view.ties.filter(([source, target]) => name === source || name === target);
  return html`
    <ul class="sheet"><${Card} one=${character(view, name)} /></ul>
    <ul class="ties">${ties.map(([source, target, label]) => html`<li>${source} <i>${label}</i> ${target}</li>`)}</ul>
  `;
}

/** @param {{view: View}} props */
export function Action({ view: { state } }) {
  const effects = [TIMES[state.time], state.frozen && "Freeze frame", state.silent && "Black and white"].filter(
    Boolean,
  );
  return effects.length > 0 && html`<p class="effects">${effects.join(" · ")}</p>`;
}
