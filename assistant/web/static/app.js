/** @import { Board, Line, Snapshot, Switch, ViewProps, Writing } from "./types.js" */
/** @import { News } from "./table.js" */
import * as api from "./api.js";
import { useCharacter } from "./character.js";
import { Editor } from "./editor.js";
import { tableFor, useNews } from "./table.js";
import { dropSecondTaps } from "./taps.js";
import { classes, html, render, useEffect, useState } from "./ui.js";
import { Chat } from "./views/chat.js";
import { Games } from "./views/games.js";
import { Gm } from "./views/gm.js";
import { History } from "./views/history.js";
import { Lobby } from "./views/lobby.js";
import { Phone } from "./views/phone.js";
import { Screen } from "./views/screen.js";
import { ListenButton, useMicrophone, useReadingAloud } from "./voice.js";

/** @type {Record<string, {name: string, about: string, View: (props: ViewProps) => unknown, gmOnly?: boolean}>} */
const VIEWS = {
  phone: { name: "Play", about: "Pick a character, and tap your moves", View: Phone },
  screen: { name: "Screen", about: "The big picture, for the television", View: Screen },
  chat: { name: "Chat", about: "Type anything: play, prep, or a game alone", View: Chat },
  gm: { name: "GM", about: "The secrets, and the GM's moves", View: Gm, gmOnly: true },
  history: { name: "History", about: "Every ruling, undo, and the exports", View: History },
  games: { name: "Games", about: "Open one, start one, import a cast", View: Games, gmOnly: true },
};

function useRoute() {
  const [route, setRoute] = useState(location.hash.slice(1));
  useEffect(() => addEventListener("hashchange", () => setRoute(location.hash.slice(1))), []);
  return route;
}

/**
 * The game's own part of the page, once it has come with its styles.
 * @type {(rules: string | undefined) => {board: Board | null, hasFailed?: boolean}}
 */
function useBoard(rules) {
  const [loaded, setLoaded] = useState({ rules: "", board: null, hasFailed: false });
  useEffect(() => {
    if (!rules) return;
    const link = Object.assign(document.createElement("link"), {
      rel: "stylesheet",
      href: `/boards/${rules}/board.css`,
    });
    const styled = new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
    document.head.append(link);
    Promise.all([import(`/boards/${rules}/board.js`), styled]).then(
      ([board]) => setLoaded({ rules, board, hasFailed: false }),
      () => setLoaded({ rules, board: null, hasFailed: true }),
    );
    return () => link.remove();
  }, [rules]);
  return loaded.rules === rules ? loaded : { board: null };
}

/** @param {{of: Switch}} props */
const Problem = ({ of }) =>
  of.problem && html`<p class="problem" role="alert">${of.problem} <button onClick=${of.dismiss}>OK</button></p>`;

/** @param {{gm: boolean, canInvite: boolean, board: Board, news: News & {view: Snapshot}, changeLines: (change: (lines: Line[]) => Line[]) => void}} props */
function Page({ gm, canInvite, board, news, changeLines }) {
  const { view } = news;
  const route = useRoute();
  const [isMenuOpen, setMenuOpen] = useState(false);
  const [character, play] = useCharacter(view);
  const [writing, write] = useState(/** @type {Writing | null} */ (null));
  useEffect(() => write(null), [view.game, route]);
  const table = tableFor(news, changeLines, route === "phone" ? { character, as_player: true } : {}, write);
  const microphone = useMicrophone(table);
  const aloud = useReadingAloud(table);
  const mood = board.mood(view);
  useEffect(() => {
    document.documentElement.className = mood;
    document.title = `${view.title} · ${VIEWS[route]?.name ?? "Collision Assistant"}`;
  }, [mood, route, view.title]);

  const views = Object.entries(VIEWS).filter(([, { gmOnly }]) => gm || !gmOnly);
  const View = Object.fromEntries(views)[route]?.View ?? Lobby;
  const hasItsOwnBar = View === Gm || (View === Phone && character);
  return html`
    <header class=${classes({ bar: true, tucked: hasItsOwnBar, open: isMenuOpen })}>
      <button class="menu" aria-label="Menu" aria-expanded=${isMenuOpen} onClick=${() => setMenuOpen(!isMenuOpen)} />
      <nav aria-label="Views" onClick=${() => setMenuOpen(false)}>
        ${views.map(([key, { name }]) => html`<a href="#${key}" aria-current=${key === route ? "page" : null}>${name}</a>`)}
        <button class="switch" aria-pressed=${aloud.on} onClick=${aloud.toggle}>Read aloud</button>
        ${hasItsOwnBar && html`<${ListenButton} microphone=${microphone} />`}
      </nav>
      ${!hasItsOwnBar && html`<p class="here">${VIEWS[route]?.name}</p> <${ListenButton} microphone=${microphone} />`}
    </header>
    <main class="view-${View.name.toLowerCase()}">
      <${View} key=${view.game} ...${{ table, view, board, gm, canInvite, views, character, play }} />
    </main>
    ${writing && html`<${Editor} table=${table} ...${writing} close=${() => write(null)} />`}
    <div class="problems">
      ${!news.online && html`<p class="problem offline" role="alert">The connection is lost. Trying again…</p>`}
      <${Problem} of=${microphone} />
      <${Problem} of=${aloud} />
    </div>
    <div class="unseen" aria-live="polite">
      <p key="${view.game} ${view.latest?.row}">${view.latest?.text}</p>
      <p>${table.narration?.text}</p>
    </div>
  `;
}

/** @param {{gm: boolean, can_invite: boolean}} props */
function App({ gm, can_invite: canInvite }) {
  const [news, changeLines] = useNews();
  const { board, hasFailed } = useBoard(news.view?.rules);
  if (hasFailed)
    return html`<button class="waiting" onClick=${() => location.reload()}>The game did not load. Try again</button>`;
  if (!board) return html`<p class="waiting" role="status">${news.online ? "Dealing you in…" : "No table here."}</p>`;
  return html`<${Page} ...${{ gm, canInvite, board, news, changeLines }} />`;
}

dropSecondTaps();
render(html`<${App} ...${await api.get("role")} />`, document.body);
