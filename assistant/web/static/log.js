// The conversation: the moves that stand, with what this screen alone was told in between.
/** @import { Line, Reply, Table, Told } from "./types.js" */
import { underTheirMoves } from "./lines.js";
import { Reframe, Retell, Tell, Unsent } from "./retell.js";
import { useNewestInView } from "./scrolling.js";
import { Narration, StoryLine } from "./story.js";
import { classes, html } from "./ui.js";
import { Writing } from "./writing.js";

const TOLD_TO_ALL = ["undo", "redo", "tell", "another", "set_scene"];

/**
 * Whether what came of it is among the lines that every screen has.
 * @param {Reply} reply
 */
function isInTheStory(reply) {
  const isToldToAll = reply.outcome === "ruled" && TOLD_TO_ALL.includes(reply.command?.move ?? "");
  const isProse = reply.facts.kept && !reply.options.length;
  return !reply.private && Boolean(reply.step || isProse || isToldToAll);
}

/**
 * Whether a refusal or a question has had its day. The first ruling after it may be the one that caused it.
 * @param {Line[]} since
 */
const isOldNews = (since) =>
  since.some((line) => line.kind === "exchange") || since.filter((line) => line.kind === "ruling").length > 1;

/**
 * Pitches, ideas and readings reach every screen, and are for the one that asked.
 * @type {(lines: Line[], hasButtons: boolean) => Line[]}
 */
function worthShowing(lines, hasButtons) {
  const ownReplies = new Set(lines.map((line) => line.kind === "exchange" && line.reply?.id));
  return lines.filter((line, at) => {
    if (line.kind === "offer") return ownReplies.has(line.told.reply);
    if (line.kind !== "exchange" || !line.reply) return true;
    const isPassing = line.reply.outcome === "refused" || line.reply.outcome === "unclear";
    if (hasButtons && isPassing && isOldNews(lines.slice(at + 1))) return false;
    return !isInTheStory(line.reply) && !(hasButtons && line.reply.facts.handover);
  });
}

/**
 * Whether a move has no story yet, and is this seat's to tell.
 * @type {(table: Table, step: number, gm: boolean) => boolean}
 */
function isTheirsToTell({ speaker, view }, step, gm) {
  const untold = view.board.untold?.find((one) => one.step === step);
  return Boolean(untold && !view.writing && (gm ? untold.gm : untold.tellers.includes(speaker.character ?? "")));
}

/**
 * The line that this screen's last sentence has just changed, wherever it is.
 * @param {Line[]} lines
 */
const askedFor = (lines) => (lines.at(-2)?.kind === "exchange" && lines.at(-1)?.kind === "told" ? lines.at(-1) : null);

/** @param {{said: string, reply?: Reply}} props */
function Exchange({ said, reply }) {
  if (!reply) return html`<p class="said pending">${said}</p>`;
  const text = reply.text.replace(reply.prompt ?? "", "").trim(); // the prompt comes last, with its answers
  return html`
    <p class="said">${said}</p>
    <p class="ruling ${reply.outcome}" role=${reply.outcome === "refused" ? "alert" : "status"}>${text}</p>
  `;
}

/** @param {{table: Table, told: Told}} props */
function Offer({ table, told }) {
  const isOpen = table.lines.findLast((line) => line.kind === "exchange")?.reply?.id === told.reply;
  const answer = told.pitch ? `Keep ${told.pitch}` : told.part === "reading" && "Yes";
  const button = isOpen && answer && html`<button onClick=${() => table.say(answer.toLowerCase())}>${answer}</button>`;
  return html`<${Narration} told=${told}><div class="answers">${button}</div><//>`;
}

/**
 * What the last reply asks of this seat, until play moves on.
 * @param {{table: Table, hasButtons: boolean}} props
 */
function Answers({ table, hasButtons }) {
  const at = table.lines.findLastIndex((line) => line.kind === "exchange");
  const line = table.lines[at];
  if (line?.kind !== "exchange" || !line.reply) return null;
  const { step, prompt, options, facts, command } = line.reply;
  const isOvertaken = table.lines.slice(at).some((one) => one.kind === "ruling" && one.entry.step !== step);
  const isOnTheButtons = hasButtons && step && !prompt;
  const answers = command?.move === "pitch" || isOnTheButtons ? [] : options;
  const only_after = Math.max(table.view.last_step ?? 0, step ?? 0);
  if (isOvertaken && !prompt) return null;
  return html`
    <li class="next">
      ${prompt && html`<p class="ruling" role="status">${prompt}</p>`}
      <div class="answers">
        ${answers.map((answer) => html`<button onClick=${() => table.say(answer)}>${answer}</button>`)}
        ${facts.suggestions?.map((one) => html`<button class="suggestion" onClick=${() => table.say(one, { only_after })}>${one}</button>`)}
      </div>
    </li>
  `;
}

/** @param {{table: Table, opening?: string, hasButtons?: boolean, gm?: boolean}} props */
export function Log({ table, opening = table.view.greeting, hasButtons = false, gm = false }) {
  const shown = worthShowing(table.lines, hasButtons);
  const lines = hasButtons ? underTheirMoves(shown) : shown;
  const asked = askedFor(table.lines);
  const latestStory = shown.findLast((line) => line.kind === "told" && line.told.part === "story");
  const present = lines.findLastIndex((line) => line.kind === "ruling");
  const list = useNewestInView([table.lines, table.view.writing]);

  /** @type {(line: Line, at: number) => unknown} */
  function drawn(line, at) {
    if (line.kind === "notice") return html`<p class="notice" role="alert">${line.text}</p>`;
    if (line.kind === "exchange") return html`<${Exchange} said=${line.said} reply=${line.reply} />`;
    if (line.kind === "offer") return html`<${Offer} table=${table} told=${line.told} />`;
    const lastRuled = lines.slice(0, at).findLast((one) => one.kind === "ruling")?.entry.step;
    const told = line.kind === "told" ? line.told : null;
    const entry = "entry" in line ? line.entry : null;
    const isTheLast = entry?.step === table.view.entries.at(-1)?.step;
    return html`
      <${StoryLine} line=${line} lastRuled=${lastRuled} asides=${hasButtons && isTheLast ? table.view.asides : []}>
        ${told?.part === "story" && html`<${Retell} table=${table} entry=${entry} told=${told} />`}
        ${told?.part === "opening" && isTheLast && html`<${Reframe} table=${table} entry=${entry} />`}
      <//>
      ${line.kind === "ruling" && hasButtons && isTheirsToTell(table, line.entry.step, gm) && html`<${Tell} table=${table} entry=${entry} />`}
    `;
  }

  /** @type {(line: Line, at: number) => unknown} */
  const item = (line, at) => html`
    <li key=${line.key} class=${classes({ line: true, present: at === present, "asked-for": line === asked, past: at < present && line !== latestStory })}>${drawn(line, at)}</li>
  `;
  return html`
    <ol class="log" ref=${list} tabindex="0" aria-label="The story so far">
      ${lines.length ? lines.map(item) : html`<li class="opening">${opening}</li>`}
      <${Unsent} table=${table} />
      <${Answers} table=${table} hasButtons=${hasButtons} />
    </ol>
    ${table.view.writing && html`<${Writing} table=${table} showsWords=${gm} />`}
  `;
}
