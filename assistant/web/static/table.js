// The live table: the server's snapshots, and what only this screen has been told.
/** @import { Aim, Line, Reply, Say, Snapshot, Speaker, Table, Told } from "./types.js" */
import * as api from "./api.js";
import { caughtUp, including } from "./lines.js";
import { follow } from "./stream.js";
import { useEffect, useState } from "./ui.js";

const RETRY_MS = 1000;
const OFFERS = ["idea", "reading"]; // narrations that are not stored

sessionStorage.seat ??= api.newId();

/** @typedef {{view: Snapshot | null, lines: Line[], narration: Told | null, online: boolean}} News */

/** @type {(news: News, kind: string, data: any) => News} */
function after(news, kind, data) {
  const key = api.newId();
  switch (kind) {
    case "table": {
      if (news.view?.game === data.game)
        return { ...news, view: data, lines: caughtUp(news.lines, data), online: true };
      return { view: data, lines: [...caughtUp([], data), ...leftAsking(data)], narration: null, online: true };
    }
    case "narration": {
      const isAnOffer = data.pitch || OFFERS.includes(data.part);
      const lines = isAnOffer ? including(news.lines, { kind: "offer", key, told: data }) : news.lines;
      return { ...news, narration: data, lines };
    }
    case "notice":
      return { ...news, lines: including(news.lines, { kind: "notice", key, text: data.text }) };
    default:
      return { ...news, online: false };
  }
}

/**
 * The seat outlives a reload, and so must whatever it was last asked, unless play has moved on.
 * @type {(view: Snapshot) => Line[]}
 */
function leftAsking(view) {
  const left = JSON.parse(sessionStorage.asking ?? "null");
  return left?.game === view.game && (view.last_step ?? 0) <= left.after ? [left.line] : [];
}

/** @type {(view: Snapshot, line: Line, reply: Reply) => void} */
function keepIfItAsks(view, line, reply) {
  const asks = reply.options.length || reply.facts.suggestions?.length;
  const after = Math.max(view.last_step ?? 0, reply.step ?? 0);
  sessionStorage.asking = JSON.stringify(asks ? { game: view.game, after, line } : null);
}

/** @returns {[News, (change: (lines: Line[]) => Line[]) => void]} */
export function useNews() {
  const [news, setNews] = useState(/** @type {News} */ ({ view: null, lines: [], narration: null, online: true }));
  useEffect(() => follow((kind, data) => setNews((earlier) => after(earlier, kind, data))), []);
  return [news, (change) => setNews((earlier) => ({ ...earlier, lines: change(earlier.lines) }))];
}

/**
 * @param {News & {view: Snapshot}} news
 * @param {(change: (lines: Line[]) => Line[]) => void} changeLines
 * @param {Omit<Speaker, "seat">} who
 * @param {Table["write"]} write
 * @returns {Table}
 */
export function tableFor({ view, lines, narration }, changeLines, who, write) {
  const speaker = { seat: sessionStorage.seat, ...who };
  /** @param {Line} line */
  const show = (line) => changeLines((earlier) => including(earlier, line));

  /**
   * The rules refuse a move that is a player's to choose. Here it has been put to them, so nothing has gone wrong.
   * @type {Say}
   */
  const ask = (text, aim) =>
    api
      .say({ ...speaker, text, game: view.game, last_step: view.last_step, ...aim })
      .then((reply) => (reply.facts.handover ? { ...reply, outcome: /** @type {const} */ ("unclear") } : reply))
      .catch((error) => refusal(text, api.explain(error)));

  /** @type {(said: string, aim: Aim | undefined, showsRefusal: boolean) => Promise<Reply>} */
  async function exchange(said, aim, showsRefusal) {
    const key = api.newId();
    show({ kind: "exchange", key, said });
    const reply = await ask(said, aim);
    const isRefused = reply.outcome === "refused";
    // A refusal goes last, below whatever overtook it.
    if (isRefused) changeLines((earlier) => earlier.filter((line) => line.key !== key));
    /** @type {Line} */
    const answered = { kind: "exchange", key, said, reply };
    if (showsRefusal || !isRefused) show(answered);
    keepIfItAsks(view, answered, reply);
    return reply;
  }

  return {
    view,
    lines,
    narration,
    speaker,
    ask,
    write,
    say: (text, aim) => exchange(text, aim, true),
    attempt: (text, aim) => exchange(text, aim, false),
    heard: (reply) => show({ kind: "exchange", key: api.newId(), said: reply.said, reply }),
  };
}

/** @type {(said: string, text: string) => Reply} */
function refusal(said, text) {
  return { said, text, outcome: "refused", command: null, facts: {}, options: [], private: false, step: null };
}

/**
 * The answer to a GET, asked again whenever the game changes, and until it comes. It is never another question's.
 * @type {(view: Snapshot, path: string, query?: Record<string, unknown>) => any}
 */
export function useAnswer(view, path, query = {}) {
  const question = JSON.stringify([view.game, path, query]);
  const [latest, setLatest] = useState({ question: "", answer: null });
  useEffect(() => {
    let isWanted = true;
    /** @type {() => unknown} */
    const fetchIt = () =>
      isWanted &&
      api.get(path, query).then(
        (answer) => isWanted && setLatest({ question, answer }),
        () => setTimeout(fetchIt, RETRY_MS),
      );
    fetchIt();
    return () => {
      isWanted = false;
    };
  }, [question, view.row]);
  return latest.question === question ? latest.answer : null;
}
