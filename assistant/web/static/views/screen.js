import { Told } from "../log.js";
import { html } from "../ui.js";

/** The game's board decides where the story goes. */
export function Screen({ table, view, board }) {
  const entry = view.entries.at(-1);
  const isUndo = view.latest && view.latest.row > (entry?.step ?? 0);
  const told = isUndo ? [] : (entry?.narrations ?? []).slice(-2);
  const heard = table.asides.at(-1);
  const question = heard?.after >= view.row && heard.outcome && heard.outcome !== "ruled" && heard.text;
  const ruling = question || view.latest?.text || board.opening(view);
  const [headline, ...rest] = ruling.split("\n");
  const length = [ruling, ...told.map(({ text }) => text)].join("").length;
  const story = html`
    <section class="latest ${length > 480 ? "long" : ""}" key=${view.latest?.row} aria-label="The latest move">
      ${view.place && html`<p class="place">${view.place}</p>`}
      <h2>${headline}</h2>
      <p class="ruling">${rest.join("\n")}</p>
      ${told.map((one) => html`<${Told} told=${one} />`)}
      <ul class="threads" aria-label="Left hanging">${view.threads.slice(-3).map((one) => html`<li>${one}</li>`)}</ul>
    </section>
  `;
  return html`<${board.Stage} view=${view} story=${story} />`;
}
