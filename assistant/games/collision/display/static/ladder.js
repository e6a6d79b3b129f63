// Failing: say what you are trying, read the seven ways that it could go wrong, and pick one.
/** @import { MenuProps, Option } from "/static/types.js" */
import { useDraft } from "/static/editor.js";
import { attemptOf } from "/static/moves.js";
import { classes, html, typed, useState } from "/static/ui.js";

export const IN_A_FIGHT = "Fail in a fight";

/** @param {{band: string, options: Option[], text?: string, pick: (option: Option) => void}} props */
function Rung({ band, options, text, pick }) {
  /** @param {Option} option */
  const degree = (option) => html`
    <button class=${classes({ danger: option.warning })} aria-label="Fail by ${option.label}" onClick=${() => pick(option)}>
      ${option.label}
    </button>
  `;
  return html`
    <li class="rung" aria-label=${band}>
      <h3>${options[0].detail.split(" · ").at(-1)}</h3>
      <div class="degrees">${options.map(degree)}</div>
      ${text && html`<p>${text}</p>`}
    </li>
  `;
}

/** @param {MenuProps} props */
export function Ladder({ table, name, character, options, pick }) {
  const { game, last_step } = table.view;
  const [open] = useState(attemptOf(table.view, character));
  const [draft] = useState(`${game} attempt ${character} ${last_step}`);
  const [doing, setDoing] = useDraft(draft, open);
  const [isAFight, setFight] = useState(false);
  const [stage, setStage] = useState(/** @type {"asking" | "waiting" | "shown" | "bare"} */ ("asking"));
  const [rungs, setRungs] = useState(/** @type {Record<string, string>} */ ({}));
  const [problem, setProblem] = useState("");
  const attempt = doing.trim() && `: ${doing.trim()}`;

  /** @param {Event} event */
  async function onSubmit(event) {
    event.preventDefault();
    setStage("waiting");
    const reply = await table.ask(`ladder for ${character} ${isAFight ? "in" : "without"} a fight${attempt}`);
    setRungs(reply.facts.rungs ?? {});
    setProblem(reply.facts.rungs ? "" : reply.text);
    setStage((now) => (now !== "waiting" ? now : reply.facts.rungs ? "shown" : "asking"));
  }

  if (stage === "asking" || stage === "waiting") {
    return html`
      <form onSubmit=${onSubmit}>
        <label>
          What is ${character} doing?
          <input value=${doing} onInput=${(/** @type {Event} */ event) => setDoing(typed(event))} placeholder="picking the lock" autocomplete="off" autocapitalize="off" />
        </label>
        <label class="tick"><input type="checkbox" checked=${isAFight} onChange=${() => setFight(!isAFight)} /> It is a fight</label>
        <button class=${classes({ primary: true, pending: stage === "waiting" })} disabled=${stage === "waiting"} autofocus=${Boolean(open)}>
          ${stage === "waiting" ? "Writing the ladder" : "Show how it could go wrong"}
        </button>
        <button type="button" onClick=${() => setStage("bare")}>Just the numbers</button>
        ${problem && html`<p class="refusal" role="alert">${problem}</p>`}
      </form>
    `;
  }

  const offered = options.filter((option) => option.group === (isAFight ? IN_A_FIGHT : name));
  const bands = [...new Set(offered.map((option) => option.under))];
  // The table knows the attempt of a ladder that it has shown.
  const more = stage === "bare" && attempt ? `${isAFight ? "" : "without a fight"}${attempt}` : "";
  /** @param {string} band */
  const rung = (band) => html`
    <${Rung}
      band=${band}
      options=${offered.filter((option) => option.under === band)}
      text=${stage === "shown" && rungs[band]}
      pick=${(/** @type {Option} */ option) => pick(option, more)}
    />
  `;
  return html`
    <p class="hint">Tap a number from ${offered[0]?.label} to ${offered.at(-1)?.label}: that much goes on the pile.</p>
    <ol class="ladder">${bands.map(rung)}</ol>
  `;
}
