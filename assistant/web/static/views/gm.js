// The GM's desk, beside the story.
/** @import { ViewProps } from "../types.js" */
import { Composer } from "../composer.js";
import { placing } from "../editor.js";
import { Log } from "../log.js";
import { MoreBelow } from "../more.js";
import { MoveButtons, nameOf, UndoAndRedo, useMoves } from "../moves.js";
import { Setting } from "../story.js";
import { useAnswer } from "../table.js";
import { html, useState } from "../ui.js";

const QUESTIONS = ["what now", "what can we do", "recap", "names", "checklist"];

/** @param {ViewProps} props */
function MovesPanel({ table, view, board }) {
  const [picked, pick] = useState("");
  const character = view.playable.includes(picked) ? picked : null;
  const moves = useMoves(table, character);
  const names = [...new Set(moves?.options.map(nameOf))].filter((name) => !board.inMenus.includes(name));
  /** @param {string} name */
  const mover = (name) => html`
    <button aria-pressed=${name === (character ?? "")} onClick=${() => pick(name)}>${name || "The GM"}</button>
  `;
  return html`
    <${UndoAndRedo} table=${table} moves=${moves} />
    <div class="answers movers" role="group" aria-label="Whose moves">${["", ...view.playable].map(mover)}</div>
    <${MoveButtons} ...${{ table, board, character, moves, names }} label="Moves" />
  `;
}

/** @param {ViewProps} props */
function ScenePanel({ table, view }) {
  const cut = { ...placing(), title: "Cut to", opening: "cut to", aim: { only_after: view.last_step ?? 0 } };
  return html`
    <div class="answers">
      <button onClick=${() => table.write(placing(view.place))}>Set the place</button>
      <button onClick=${() => table.write(cut)}>Cut to…</button>
      ${QUESTIONS.map((said) => html`<button onClick=${() => table.say(said)}>${said}</button>`)}
    </div>
  `;
}

/** @param {string} note */
function labelled(note) {
  const [label, ...rest] = note.split(": ");
  return html`<li><b>${label}:</b> ${rest.join(": ")}</li>`;
}

/** @param {ViewProps} props */
function SecretsPanel({ view }) {
  /** @type {string[]} */
  const notes = [...(useAnswer(view, "crib") ?? []), ...(useAnswer(view, "secrets") ?? [])];
  return html`<ul class="secrets">${notes.length ? notes.map(labelled) : html`<li>Nothing is hidden.</li>`}</ul>`;
}

/** @param {ViewProps} props */
function ThreadsPanel({ table, view }) {
  const thread = { title: "A new thread", label: "What is left hanging?", opening: "thread:" };
  /** @type {(text: string, at: number) => unknown} */
  const item = (text, at) => html`
    <li key=${text}>${text} <button onClick=${() => table.say(`close thread ${at + 1}`, { only_after: view.last_step ?? 0 })}>Close</button></li>
  `;
  return html`
    <ul class="hanging">${view.threads.map(item)}</ul>
    <div class="answers"><button onClick=${() => table.write(thread)}>Add a thread</button></div>
  `;
}

const PANELS = { Moves: MovesPanel, Scene: ScenePanel, Threads: ThreadsPanel, Secrets: SecretsPanel };

/** @param {ViewProps} props */
export function Gm(props) {
  const { table, view, board } = props;
  const [shown, show] = useState("Moves"); // a small screen has room for one panel
  const panels = Object.entries(PANELS).map(
    ([name, Panel]) => html`
      <section class=${name === shown ? "shown" : ""} aria-label=${name}>
        <div class="panel"><h2>${name}</h2> <${Panel} ...${props} /></div>
        <${MoreBelow} />
      </section>
    `,
  );
  return html`
    <h1 class="banner">${view.banner}</h1>
    <div class="telling">
      <${Setting} view=${view} />
      <${board.Action} view=${view} />
      <${Log} table=${table} opening=${board.opening(view)} hasButtons gm />
      <section class="call" hidden=${!view.board.gm_call} aria-label="Over to you">
        <p role="status">${view.board.gm_call}</p>
      </section>
    </div>
    <div class="desk">
      <div class="tabs">
        ${Object.keys(PANELS).map((name) => html`<button aria-pressed=${name === shown} onClick=${() => show(name)}>${name}</button>`)}
      </div>
      ${panels}
    </div>
    <${Composer} table=${table} />
  `;
}
