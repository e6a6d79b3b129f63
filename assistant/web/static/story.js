// How the parts of the story are drawn, wherever they are shown.
/** @import { Line, Markup, Snapshot, Told } from "./types.js" */
import { SmallPrint } from "./more.js";
import { html } from "./ui.js";

const SOURCES = { llm: "LLM", phrasebook: "phrasebook", player: "the table" };

// The word before the full stop is too long to be "Mr" or an initial.
const FIRST_SENTENCE = /^(?:Corrected\. |(?!Corrected\.)).*?(?:[a-z]{3}|[\d)])\.(?= [A-Z])/;

/** @param {string} text */
export const headline = (text) => text.match(FIRST_SENTENCE)?.[0] ?? text.split("\n")[0];

/** @param {{text: string, asides?: string[]}} props */
export const Ruling = ({ text, asides = [] }) => html`
  <h2 class="headline">${headline(text)}</h2>
  <${SmallPrint} text=${text.slice(headline(text).length).trim()} asides=${asides} />
`;

/**
 * An opening's hint says what to type, and the page has buttons for that.
 * @param {{told: Told, caption?: string, children?: Markup}} props
 */
export const Narration = ({ told, caption, children }) => html`
  <blockquote class="told ${told.part}">
    ${caption && html`<p class="caption">${caption}</p>`}
    <p class="words">${told.pitch && `${told.pitch}. `}${told.text} <small>${SOURCES[told.source]}</small></p>
    ${told.hint && told.part !== "opening" && html`<p class="hint">${told.hint}</p>`} ${children}
  </blockquote>
`;

/**
 * A line that every screen has. A story that is not told straight after its move says which move it tells.
 * @param {{line: Line, lastRuled?: number, asides?: string[], children?: Markup}} props
 */
export function StoryLine({ line, lastRuled, asides, children }) {
  switch (line.kind) {
    case "ruling":
      return html`<${Ruling} text=${line.entry.text} asides=${asides} />`;
    case "told": {
      const isApart = lastRuled && lastRuled !== line.entry.step;
      return html`<${Narration} told=${line.told} caption=${isApart && headline(line.entry.text)}>${children}<//>`;
    }
    case "passage":
      return html`<p class=${line.style}>${line.speaker && html`<b>${line.speaker}: </b>`}${line.text}</p>`;
    case "reversal":
      return html`<p class="reversal" role="status">${line.text}</p>`;
    default:
      return null;
  }
}

/**
 * Where the scene is, and what is being tried in it.
 * @param {{view: Snapshot}} props
 */
export function Setting({ view }) {
  const attempts = view.attempts.map(({ who, doing }) => (who ? `${who}: ${doing}` : doing));
  return html`
    <div class="setting">
      ${view.place && html`<p class="place">${view.place}</p>`}
      ${attempts.length > 0 && html`<p class="attempts">${attempts.join(" · ")}</p>`}
      ${view.handovers.map((one) => html`<p class="handover">${one.text} Over to ${one.character}.</p>`)}
    </div>
  `;
}
