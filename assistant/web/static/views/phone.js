// A player's phone: the story, with their moves beneath it. Only the story gives way, so no button ever shifts.
/** @import { ViewProps } from "../types.js" */
import { Dialog } from "../dialog.js";
import { useEditor } from "../editor.js";
import { HoldToSpeak } from "../hold.js";
import { Log } from "../log.js";
import { MoveButtons, nameOf, UndoAndRedo, useMoves } from "../moves.js";
import { Setting } from "../story.js";
import { html, useState } from "../ui.js";

const OWN_WORDS = { title: "Your own words", label: "Tell what happens, make a move, or ask a question" };

/** @param {{names: string[], play: (name: string) => void}} props */
const Casting = ({ names, play }) => html`
  <div class="casting">${names.map((name) => html`<button key=${name} onClick=${() => play(name)}>${name}</button>`)}</div>
`;

/** @param {ViewProps & {character: string}} props */
function Badge({ view, board, character, play }) {
  const [isOpen, setOpen] = useState(false);
  const others = view.playable.filter((name) => name !== character);
  const sheet = html`
    <${Dialog} title="Your sheet" close=${() => setOpen(false)}>
      <${board.Sheet} view=${view} name=${character} />
      ${others.length > 0 && html`<p class="kicker">Or play as</p>`}
      <${Casting} names=${others} play=${play} />
    <//>
  `;
  return html`
    <button class="badge" aria-haspopup="dialog" onClick=${() => setOpen(true)}>
      <b>${character}</b> <${board.Scores} view=${view} name=${character} />
    </button>
    ${isOpen && sheet}
  `;
}

/** @param {ViewProps & {character: string}} props */
function Playing(props) {
  const { table, view, board, character, play } = props;
  const [editor, write] = useEditor(table);
  const moves = useMoves(table, character);
  const dock = board.dock(view);
  const elsewhere = [...dock, ...board.inMenus];
  const urgent = [...new Set(moves?.options.map(nameOf))].filter((name) => !elsewhere.includes(name));
  const call = view.board.calls[character];
  const borrowed = board.borrowed(view).filter((name) => name !== character);
  const buttons = { table, board, character, moves };
  return html`
    <${Badge} ...${props} />
    <${Setting} view=${view} />
    <${board.Action} view=${view} />
    <${Log} table=${table} opening=${board.opening(view)} hasButtons />
    <section class="call" hidden=${!call && !urgent.length && !borrowed.length} aria-label="Over to you">
      <p role="status">${call}</p>
      <${MoveButtons} ...${buttons} names=${urgent} label="Your choice" />
      <div class="answers">${borrowed.map((name) => html`<button onClick=${() => play(name)}>Play ${name}</button>`)}</div>
    </section>
    <footer class="dock">
      <${UndoAndRedo} table=${table} moves=${moves} />
      <${MoveButtons} ...${buttons} names=${dock} label="Moves" />
      <div class="voices">
        <button class="write" onClick=${() => write(OWN_WORDS)}>Say or tell something…</button>
        <${HoldToSpeak} table=${table} />
      </div>
    </footer>
    ${editor}
  `;
}

/** @param {ViewProps} props */
export function Phone(props) {
  const { view, character, play } = props;
  if (character) return html`<${Playing} key=${character} ...${props} />`;
  return html`
    <h1 class="slab">Who are you?</h1>
    <${Casting} names=${view.playable} play=${play} />
    ${!view.playable.length && html`<p>Nobody has been cast yet. The GM can say “prep” in the chat.</p>`}
  `;
}
