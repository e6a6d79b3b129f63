/** @import { ViewProps } from "../types.js" */
import * as api from "../api.js";
import { useAnswer } from "../table.js";
import { html, typed, useState } from "../ui.js";

/** @param {ViewProps} props */
export function Games({ view }) {
  /** @type {{games: string[], current: string, rules: string[]} | null} */
  const shelf = useAnswer(view, "games");
  const [start, setStart] = useState("ready");
  const [problem, setProblem] = useState("");

  /** @type {(request: Promise<unknown>, next?: string) => unknown} */
  const attempt = (request, next = "#") =>
    request.then(
      () => location.assign(next),
      (error) => setProblem(api.explain(error)),
    );

  /** @param {Event} event */
  function onSubmit(event) {
    event.preventDefault();
    const { name, rules, cast } = Object.fromEntries(new FormData(/** @type {HTMLFormElement} */ (event.target)));
    const query = { name, rules, ready_made: start === "ready", from_a_file: start === "file" };
    attempt(api.post("games", query, cast), start === "nothing" ? "#chat" : "#");
  }

  /** @param {string} name */
  const game = (name) => html`
    <button aria-pressed=${name === shelf?.current} onClick=${() => attempt(api.post("games/open", { name }))}>${name}</button>
  `;
  const file = html`<label>Cast file <input type="file" name="cast" accept=".toml,.txt" required /></label>`;
  const rules = html`
    <label>Rules <select name="rules">${shelf?.rules.map((one) => html`<option value=${one}>${one}</option>`)}</select></label>
  `;
  return html`
    <h1 class="slab">Games</h1>
    <form class="new-game" onSubmit=${onSubmit}>
      <h2>A new game</h2>
      <label>Name <input name="name" required maxlength="60" autocomplete="off" /></label>
      <label>
        Start from
        <select value=${start} onChange=${(/** @type {Event} */ event) => setStart(typed(event))}>
          <option value="ready">a ready-made cast</option>
          <option value="nothing">nothing</option>
          <option value="file">a cast file</option>
        </select>
      </label>
      ${start === "file" ? file : rules}
      <button class="primary">Make it</button>
      ${problem && html`<p class="refusal" role="alert">${problem}</p>`}
    </form>
    <h2>Open a game</h2>
    <p class="hint">Every screen follows the one that you open.</p>
    <div class="casting">${shelf?.games.map(game)}</div>
  `;
}
