// The conversation: the moves that stand, with what this screen alone was told in between.
import { html, useEffect, useRef } from "./ui.js";

const SOURCES = { llm: "LLM", phrasebook: "phrasebook", player: "the table" };

export const Told = ({ told, children }) => html`
  <blockquote class="told ${told.part}">
    <p>${told.pitch && `${told.pitch}. `}${told.text} <small>${SOURCES[told.source]}</small></p>
    ${told.hint && html`<p class="hint">${told.hint}</p>`} ${children}
  </blockquote>
`;

const passages = (entry, leads) =>
  entry.passages.filter((one) => one.leads === leads).map((one) => html`<p class=${one.kind}>${one.text}</p>`);

export const Entry = ({ entry, controls }) => html`
  ${passages(entry, true)}
  ${entry.text && html`<p class="said">${entry.said}</p><p class="ruling">${entry.text}</p>`}
  ${entry.narrations.map((told) => html`<${Told} told=${told}>${told.part === "story" && controls?.(told)}<//>`)}
  ${passages(entry, false)}
`;

function Aside({ item, isLast, say }) {
  if (item.type === "notice") return html`<p class="notice" role="alert">${item.text}</p>`;
  if (item.type === "narration") {
    const keep = html`<button onClick=${() => say(`keep ${item.pitch}`)}>Keep ${item.pitch}</button>`;
    return html`<${Told} told=${item}>${item.pitch && keep}<//>`;
  }
  // A ruling is in the shared feed already. What is left of it is the next question.
  const text = item.step ? item.prompt : item.text;
  const options = isLast && item.command?.move !== "pitch" ? item.options : [];
  return html`
    ${!item.step && html`<p class="said">${item.said}</p>`}
    ${text && html`<p class="ruling ${item.outcome}" role="status">${text}</p>`}
    <div class="answers">${options.map((option) => html`<button onClick=${() => say(option)}>${option}</button>`)}</div>
  `;
}

export function Log({ table, edit, most = Infinity }) {
  const { view, asides, say } = table;
  const latestStory = view.entries.findLast((entry) => entry.narrations.some((told) => told.part === "story"));
  const lastReply = asides.findLast((item) => item.type === "reply");
  const controls = (told) => html`
    <div class="answers" role="group" aria-label="This narration">
      <button onClick=${() => say("keep it")}>Keep</button>
      <button onClick=${() => say("another")}>Another</button>
      <button onClick=${() => say("pitch three")}>Pitch three</button>
      <button onClick=${() => edit(`tell it: ${told.text}`)}>Edit</button>
    </div>
  `;
  const entries = view.entries.map((entry) => ({
    at: entry.step,
    node: html`<li key=${entry.step}><${Entry} entry=${entry} controls=${entry === latestStory ? controls : null} /></li>`,
  }));
  const own = asides
    .filter((item) => !item.step || item.prompt || (item === lastReply && item.options.length))
    .filter((item) => !item.facts?.kept)
    .filter((item) => item.command?.move !== "another" || item.outcome !== "ruled")
    .map((item) => ({
      at: item.after + 0.5,
      node: html`<li key=${item.id + item.after}><${Aside} item=${item} isLast=${item === lastReply} say=${say} /></li>`,
    }));
  const items = [...entries, ...own].sort((one, other) => one.at - other.at).slice(-most);

  const list = useRef();
  useEffect(() => list.current.scrollTo(0, list.current.scrollHeight), [view.row, asides]);
  return html`
    <ol class="log" ref=${list} tabindex="0" aria-label="The story so far">
      ${items.length ? items.map((item) => item.node) : html`<li class="hint">${view.greeting}</li>`}
    </ol>
  `;
}
