// Drawing dice, and entering the faces of real ones.
/** @import { Markup, MenuProps, Option } from "/static/types.js" */
/** @typedef {{anarchy: number[], order: number[]}} Faces A die that has not been rolled has the face 0. */
import { MoveButton } from "/static/menus.js";
import { classes, html, useState } from "/static/ui.js";

const FACES = [1, 2, 3, 4, 5, 6];
const LOWEST_SUCCESS = 4;

/**
 * The Anarchy dice and the Order dice of a pool such as "3/2".
 * @param {string} pool
 */
export const counts = (pool) => pool.split("/").map(Number);

/**
 * Anarchy dice are red and round-cornered and Order dice white and square, so colour is not the only sign.
 * @param {Faces} props
 */
export function Dice({ anarchy, order }) {
  /** @type {(colour: string) => (face: number) => Markup} */
  const die = (colour) => (face) =>
    html`<i class=${classes({ die: true, [`of-${colour}`]: true, miss: face && face < LOWEST_SUCCESS })}>${face || ""}</i>`;
  const spoken = (/** @type {number[]} */ faces) => (faces[0] ? faces.join(" ") : faces.length);
  return html`
    <span class="dice" role="img" aria-label="Anarchy ${spoken(anarchy)}, Order ${spoken(order)}">
      ${anarchy.map(die("anarchy"))}${order.map(die("order"))}
    </span>
  `;
}

/**
 * Each colour's faces are kept apart, so that they stand when a helper changes the pool.
 * @param {{option: Option, pick: MenuProps["pick"]}} props
 */
function Keypad({ option, pick }) {
  const [anarchy, order] = counts(option.detail);
  const [keyed, setKeyed] = useState(/** @type {{colour: string, face: number}[]} */ ([]));
  /** @type {(colour: string, count: number) => number[]} */
  const faces = (colour, count) =>
    Array.from({ length: count }, (_, at) => keyed.filter((one) => one.colour === colour)[at]?.face ?? 0);
  const given = { anarchy: faces("red Anarchy", anarchy), order: faces("white Order", order) };
  const isWhole = ![...given.anarchy, ...given.order].includes(0);
  const next = given.anarchy.includes(0) ? "red Anarchy" : "white Order";
  const done = () => pick(option, [...given.anarchy, ...(anarchy && order ? ["order"] : []), ...given.order].join(" "));
  /** @param {number} face */
  const key = (face) => html`
    <button class="key" disabled=${isWhole} onClick=${() => setKeyed([...keyed, { colour: next, face }])}>${face}</button>
  `;
  return html`
    <p role="status">${option.label}: ${isWhole ? "that is all of them." : `tap what each ${next} die shows.`}</p>
    <p class="tray"><${Dice} ...${given} /></p>
    <div class="keypad">
      ${FACES.map(key)}
      <button class="key" aria-label="Take the last one back" disabled=${!keyed.length} onClick=${() => setKeyed(keyed.slice(0, -1))}>⌫</button>
    </div>
    <button class="primary" disabled=${!isWhole} onClick=${done}>Done</button>
  `;
}

/** @param {MenuProps} props */
export function RealDice({ name, options, pick }) {
  const sides = options.filter((option) => option.group === name);
  const [whose, setWhose] = useState(sides.length === 1 ? sides[0].label : "");
  const side = sides.find((option) => option.label === whose);
  if (side) return html`<${Keypad} option=${side} pick=${pick} />`;
  return html`
    <p class="hint">Whose dice?</p>
    <div class="moves">${sides.map((option) => html`<${MoveButton} option=${option} pick=${() => setWhose(option.label)} />`)}</div>
  `;
}
