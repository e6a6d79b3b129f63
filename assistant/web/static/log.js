// The conversation: the moves that stand, with what this screen alone was told in between.
/** @import { Line, Reply, Table, Told } from "./types.js" */
import { Reframe, Retell, Tell } from "./retell.js";
import { Narration, StoryLine } from "./story.js";
import { classes, html, useEffect, useLayoutEffect, useRef } from "./ui.js";
import { Writing } from "./writing.js";

const TOLD_TO_ALL = ["undo", "redo", "tell", "another"];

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
 * Pitches, ideas and readings reach every screen, and are for the one that asked.
 * @type {(lines: Line[], hasButtons: boolean) => Line[]}
 */
function worthShowing(lines, hasButtons) {
  const ownReplies = new Set(lines.map((line) => line.kind === "exchange" && line.reply?.id));
  return lines.filter((line) => {
    if (line.kind === "offer") return ownReplies.has(line.told.reply);
    if (line.kind !== "exchange" || !line.reply) return true;
    return !isInTheStory(line.reply) && !(hasButtons && line.reply.facts.handover);
  });
}

/**
 * Whether the last move is this player's to tell.
 * @param {Table} table
 */
const isTheirsToTell = ({ speaker, view }) => !view.writing && view.board.tellers?.includes(speaker.character ?? "");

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

/**
 * Keeps the end in view, or the start of the last line if that is too long to fit.
 * @param {unknown[]} changes
 */
function useEndInView(changes) {
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  function show() {
    const last = [...(list.current?.querySelectorAll("li.line") ?? [])].at(-1);
    if (!(list.current && last instanceof HTMLElement)) return;
    const pinned = /** @type {HTMLElement | null} */ (list.current.querySelector(".present"));
    const covered = pinned && getComputedStyle(pinned).position === "sticky" ? pinned.offsetHeight : 0;
    list.current.scrollTop = last === pinned ? list.current.scrollHeight : last.offsetTop - covered;
  }
  useLayoutEffect(show, changes);
  useEffect(() => {
    const observer = new ResizeObserver(show);
    if (list.current) observer.observe(list.current);
    document.fonts.ready.then(show);
    return () => observer.disconnect();
  }, []);
  return list;
}

/** @param {{table: Table, opening?: string, hasButtons?: boolean, gm?: boolean}} props */
export function Log({ table, opening = table.view.greeting, hasButtons = false, gm = false }) {
  const lines = worthShowing(table.lines, hasButtons);
  const latestStory = lines.findLast((line) => line.kind === "told" && line.told.part === "story");
  const present = lines.findLastIndex((line) => line.kind === "ruling");
  const list = useEndInView([table.lines]);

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
      ${at === present && isTheirsToTell(table) && html`<${Tell} table=${table} entry=${entry} />`}
    `;
  }

  /** @type {(line: Line, at: number) => unknown} */
  const item = (line, at) => html`
    <li key=${line.key} class=${classes({ line: true, present: at === present, past: at < present && line !== latestStory })}>${drawn(line, at)}</li>
  `;
  return html`
    <ol class="log" ref=${list} tabindex="0" aria-label="The story so far">
      ${lines.length ? lines.map(item) : html`<li class="opening">${opening}</li>`}
      <${Answers} table=${table} hasButtons=${hasButtons} />
    </ol>
    ${table.view.writing && html`<${Writing} table=${table} showsWords=${gm} />`}
  `;
}
