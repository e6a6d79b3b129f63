import * as api from "../api.js";
import { useAnswer } from "../table.js";
import { html, useState } from "../ui.js";

export function Games({ view }) {
  const shelf = useAnswer(view, "games");
  const [start, setStart] = useState("ready");
  const [problem, setProblem] = useState("");
  const attempt = (request) => request.then(() => (location.hash = "chat"), (error) => setProblem(error.message));

  function onSubmit(event) {
    event.preventDefault();
    const { name, rules, cast } = Object.fromEntries(new FormData(event.target));
    attempt(api.post("games", { name, rules, ready_made: start === "ready" }, cast));
  }
  const game = (name) => html`
    <button aria-pressed=${name === shelf.current} onClick=${() => attempt(api.post("games/open", { name }))}>${name}</button>
  `;
  return html`
    <h1 class="slab">Games</h1>
    <p class="hint">Every screen follows the one that you open.</p>
    <div class="casting">${shelf?.games.map(game)}</div>
    <form class="new-game" onSubmit=${onSubmit}>
      <h2>A new game</h2>
      <label>Name <input name="name" required maxlength="60" autocomplete="off" /></label>
      <label>
        Start from
        <select value=${start} onChange=${(event) => setStart(event.target.value)}>
          <option value="ready">a ready-made cast</option>
          <option value="nothing">nothing</option>
          <option value="file">a cast file</option>
        </select>
      </label>
      ${start === "file"
        ? html`<label>Cast file <input type="file" name="cast" accept=".toml,.txt" required /></label>`
        : html`<label>Rules <select name="rules">${shelf?.rules.map((rules) => html`<option>${rules}</option>`)}</select></label>`}
      <button class="primary">Make it</button>
      ${problem && html`<p class="notice" role="alert">${problem}</p>`}
    </form>
  `;
}
