// Anarchy on the web table.
/** @import { Markup, Snapshot } from "/static/types.js" */
/** @import { Faces } from "./dice.js" */
import { useFit } from "/static/fit.js";
import { TieMap } from "/static/map.js";
import { classes, html } from "/static/ui.js";
import { counts, Dice, RealDice } from "./dice.js";

/**
 * @typedef {Record<"body" | "intellect" | "wits", string>} Pools
 * @typedef {Pools & {status: string, crossings: number, traits: Record<string, string>, relationships: Record<string, string>, connections: Record<string, number>}} Member
 * @typedef {{owed: string[], sides: Record<string, string>, scene: number, over: boolean, cast: Record<string, Member>}} State
 * @typedef {{sides: (Faces & {name: string, stakes: string, why_changed: string})[], settled: {winner: string, flavour: string} | null, odds: {win: number[], order_flavour: number} | null}} Contest
 * @typedef {Contest & {goal: string, colour_scene: boolean, pending: Record<string, string[]>, choosers: Record<string, string>, answers: Record<string, Record<string, string>>}} Board
 * @typedef {Snapshot<State, Board>} View
 */

const ATTRIBUTES = /** @type {const} */ (["body", "intellect", "wits"]);
const NEARLY_TAKEN = 3;
const MEMBERS_A_ROW = 4;
/** @type {Record<string, string>} */
const FLAVOURS = {
  anarchy: "Anarchy flavour: the cause gains ground",
  order: "Order flavour: the authorities get closer",
};
const IN_A_CONFLICT = ["Add dice", "Help", "Roll", "Stakes", "Real dice", "Cross the line", "Bow out"];
const BETWEEN_CONFLICTS = ["Body conflict", "Intellect conflict", "Wits conflict", "New scene", "Fill a blank"];

const isInAConflict = (/** @type {View} */ view) => Object.keys(view.state.sides).length > 0;
const percent = (/** @type {number} */ chance) => `${Math.round(chance * 100)}%`;
const anarchyLeft = (/** @type {Member} */ one) => ATTRIBUTES.reduce((sum, name) => sum + counts(one[name])[0], 0);

export const menus = { "Real dice": { Menu: RealDice, hangs: true } };
export const inMenus = /** @type {string[]} */ ([]);
export const dock = (/** @type {View} */ view) => (isInAConflict(view) ? IN_A_CONFLICT : BETWEEN_CONFLICTS);
export const mood = (/** @type {View} */ { board }) => classes({ anarchy: true, "colour-scene": board.colour_scene });
export const opening = (/** @type {View} */ view) => view.board.goal || view.greeting;
export const borrowed = () => [];

/** @param {{pool: string}} props */
function Pool({ pool }) {
  const [anarchy, order] = counts(pool).map((count) => Array(count).fill(0));
  return html`<${Dice} anarchy=${anarchy} order=${order} />`;
}

/** @param {{view: View, name: string}} props */
function MemberCard({ view, name }) {
  const sheet = view.state.cast[name];
  const left = anarchyLeft(sheet);
  const traits = Object.entries(sheet.traits).map(([trait, colour]) => [trait, colour === "anarchy" ? "1/0" : "0/1"]);
  const notes = [...view.board.pending[name], sheet.crossings && `crossed ${sheet.crossings} of 3`].filter(Boolean);
  const chooser = view.board.choosers[name];
  const choosing = chooser === name ? "to choose" : `${chooser in view.state.cast ? chooser : "GM"} picks`;
  return html`
    <li class=${classes({ member: true, taken: sheet.status === "out", close: left <= NEARLY_TAKEN })}>
      <h2>${name} ${chooser && html`<em>${choosing}</em>`} <span>${left ? `${left} left` : "taken"}</span></h2>
      <dl>${ATTRIBUTES.map((attribute) => html`<dt>${attribute}</dt><dd><${Pool} pool=${sheet[attribute]} /></dd>`)}</dl>
      <ul class="assets">
        ${[...traits, ...Object.entries(sheet.relationships)].map(([asset, pool]) => html`<li>${asset} <${Pool} pool=${pool} /></li>`)}
        ${notes.map((note) => html`<li class="hint">${note}</li>`)}
      </ul>
    </li>
  `;
}

/** @param {{view: View}} props */
function Members({ view }) {
  const names = Object.keys(view.state.cast);
  const across = Math.ceil(names.length / Math.ceil(names.length / MEMBERS_A_ROW));
  return html`
    <ul class="members" ref=${useFit()} style=${{ "--across": String(across) }} aria-label="The cell">
      ${names.map((name) => html`<${MemberCard} key=${name} view=${view} name=${name} />`)}
    </ul>
  `;
}

/** @param {Contest} props */
function Conflict({ sides, odds, settled }) {
  return html`
    <section class="conflict" aria-label="The conflict">
      ${sides.map(
        (side, at) => html`
          <div class=${classes({ winner: side.name === settled?.winner })}>
            <h2>${side.name} <span>${odds ? percent(odds.win[at]) : side.name === settled?.winner && "wins"}</span></h2>
            ${side.stakes && html`<p class="stakes">${side.stakes}</p>`}
            <${Dice} ...${side} />
            ${side.why_changed && html`<p class="hint">${side.why_changed}</p>`}
          </div>
        `,
      )}
      <p class="flavour">${odds ? `Order flavour: ${percent(odds.order_flavour)}` : settled && FLAVOURS[settled.flavour]}</p>
    </section>
  `;
}

/**
 * The open conflict, or the last one for as long as it is the news.
 * @param {{view: View}} props
 */
export function Action({ view }) {
  const isTheNews = view.state.owed.length > 0 || "winner" in (view.entries.at(-1)?.facts ?? {});
  return view.board.sides.length > 0 && (isInAConflict(view) || isTheNews) && html`<${Conflict} ...${view.board} />`;
}

/** @param {{view: View, story: Markup}} props */
export function Stage({ view, story }) {
  const { state, board } = view;
  const kindOf = (/** @type {string} */ name) => (state.cast[name].status === "out" ? "gone" : "");
  const scene = state.scene ? `${board.colour_scene ? "Colour scene" : "Scene"} ${state.scene}` : "Prologue";
  return html`
    <div class="safehouse">
      <header>
        <h1 class="slab">${view.title}</h1>
        <h2>${state.over ? "The end" : scene}</h2>
      </header>
      ${story}
      <div class="evidence">
        <${Action} view=${view} />
        <${TieMap} ties=${view.ties} kindOf=${kindOf} />
      </div>
      <${Members} view=${view} />
    </div>
  `;
}

/** @param {{view: View, name: string}} props */
export function Scores({ view, name }) {
  const sheet = view.state.cast[name];
  return ATTRIBUTES.map((attribute) => html`<span>${attribute} <i>${sheet[attribute]}</i></span>`);
}

/** @param {{view: View, name: string}} props */
export function Sheet({ view, name }) {
  const trust = Object.entries(view.state.cast[name].connections).map(([other, points]) => `${other} ${points}`);
  const { limit, secret, ...others } = view.board.answers[name];
  const answers = Object.entries({ limit, secret, trusts: trust.join(", "), ...others }).filter(([, text]) => text);
  return html`
    <ul class="own-sheet"><${MemberCard} view=${view} name=${name} /></ul>
    <p class="hint">A pool of 2/1 is two red Anarchy dice and one white Order die. With no Anarchy left, you are taken.</p>
    <dl class="particulars">${answers.map(([topic, text]) => html`<dt>${topic}</dt><dd>${text}</dd>`)}</dl>
  `;
}
