import { useComposer } from "../composer.js";
import { Log } from "../log.js";
import { Moves } from "../moves.js";
import { html, useEffect, useState } from "../ui.js";

/** The latest pick that can still be played, so that a borrowed character gives way to the player's own. */
function usePicks(view) {
  const key = `picks ${view.game}`;
  const [, redraw] = useState();
  const picks = JSON.parse(localStorage.getItem(key) ?? "[]");
  const pick = (name) => {
    localStorage.setItem(key, JSON.stringify([name, ...picks.filter((other) => other !== name)]));
    redraw(name);
  };
  return [picks.find((name) => view.playable.includes(name)) ?? null, pick];
}

export function Phone({ table, view, board, setCharacter }) {
  const [line, edit] = useComposer(table);
  const [character, pick] = usePicks(view);
  useEffect(() => setCharacter(character), [character]);
  const names = view.playable.map(
    (name) => html`<button key=${name} aria-pressed=${name === character} onClick=${() => pick(name)}>${name}</button>`,
  );
  if (!character) {
    return html`
      <h1 class="slab">Who are you?</h1>
      <div class="casting">${names.length ? names : html`<p>Nobody has been cast yet. The GM can say “prep” in the chat.</p>`}</div>
    `;
  }
  return html`
    <h1 class="banner">${view.banner}</h1>
    <div class="answers picker" role="group" aria-label="Playing as">${names}</div>
    <${board.Sheet} view=${view} name=${character} />
    <${Moves} table=${table} character=${character} />
    <${Log} table=${table} edit=${edit} most=${6} />
    ${line}
  `;
}
