// The television: the last move that stands, and what has been told since.
/** @import { Line, ViewProps } from "../types.js" */
import { useFit } from "../fit.js";
import { Ruling, Setting, StoryLine } from "../story.js";
import { html } from "../ui.js";

const MOST_TOLD = 3;
const MOST_THREADS = 3;

/**
 * What the table said back to this screen's microphone, if that was the last thing and was no ruling.
 * @param {Line | undefined} line
 */
function question(line) {
  const reply = line?.kind === "exchange" ? line.reply : undefined;
  return reply && !reply.private && !reply.step && reply.outcome !== "talk" && reply.text;
}

/** @param {ViewProps} props */
function Latest({ table, view, board }) {
  const box = useFit();
  const at = table.lines.findLastIndex((line) => line.kind === "ruling");
  const ruled = table.lines[at]?.kind === "ruling" ? table.lines[at].entry : null;
  const since = table.lines.slice(at + 1);
  const told = since.filter((line) => {
    if (line.kind === "told") return line.entry.step === ruled?.step || !view.state.over; // nothing follows the end
    return line.kind === "passage" && line.style !== "place";
  });
  const reversal = since.find((line) => line.kind === "reversal");
  const asked = question(since.at(-1));
  return html`
    <section class="latest" ref=${box} aria-label="The latest move">
      <${Setting} view=${view} />
      ${reversal && html`<${StoryLine} line=${reversal} />`}
      <${Ruling} key=${ruled?.step} text=${ruled?.text ?? board.opening(view)} />
      ${told.slice(-MOST_TOLD).map((line) => html`<${StoryLine} key=${line.key} line=${line} lastRuled=${ruled?.step} />`)}
      ${asked && asked !== view.latest?.text && html`<p class="asked ruling">${asked}</p>`}
      ${view.writing && html`<p class="pending">The LLM is writing</p>`}
      <ul class="threads" aria-label="Left hanging">${view.threads.slice(-MOST_THREADS).map((one) => html`<li>${one}</li>`)}</ul>
    </section>
  `;
}

/**
 * The game's board decides where the story goes.
 * @param {ViewProps} props
 */
export const Screen = (props) =>
  html`<${props.board.Stage} view=${props.view} story=${html`<${Latest} ...${props} />`} />`;
