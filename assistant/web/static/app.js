import * as api from "./api.js";
import { useTable } from "./table.js";
import { html, render, useEffect, useState } from "./ui.js";
import { Chat } from "./views/chat.js";
import { Games } from "./views/games.js";
import { Gm } from "./views/gm.js";
import { History } from "./views/history.js";
import { Lobby } from "./views/lobby.js";
import { Phone } from "./views/phone.js";
import { Screen } from "./views/screen.js";
import { Microphone, ReadAloud } from "./voice.js";

const VIEWS = {
  screen: { name: "Screen", about: "The big picture, for the television", View: Screen },
  phone: { name: "Play", about: "Pick a character, and tap your moves", View: Phone },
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

/** The game's own part of the page. */
function useBoard(rules) {
  const [board, setBoard] = useState(null);
  useEffect(() => {
    if (rules) import(`/boards/${rules}/board.js`).then((module) => setBoard({ ...module, rules }));
  }, [rules]);
  return board?.rules === rules ? board : null;
}

function App({ gm }) {
  const route = useRoute();
  const [character, setCharacter] = useState(null);
  const table = useTable(route === "phone" ? { character, as_player: true } : {}, route === "screen");
  const { view } = table;
  const board = useBoard(view?.rules);
  const mood = board?.mood(view) ?? "";
  useEffect(() => {
    document.documentElement.className = mood;
    if (view) document.title = `${view.title} · ${VIEWS[route]?.name ?? "Collision Assistant"}`;
  }, [mood, route, view?.title]);

  if (!board) return html`<p class="waiting" role="status">${table.online ? "Dealing you in…" : "No table here."}</p>`;
  const views = Object.entries(VIEWS).filter(([, { gmOnly }]) => gm || !gmOnly);
  const View = Object.fromEntries(views)[route]?.View ?? Lobby;
  return html`
    <link rel="stylesheet" href="/boards/${view.rules}/board.css" />
    <header class="bar ${route}">
      <nav aria-label="Views">
        ${views.map(([key, { name }]) => html`<a href="#${key}" aria-current=${key === route ? "page" : null}>${name}</a>`)}
      </nav>
      <${Microphone} table=${table} />
      <${ReadAloud} table=${table} />
    </header>
    ${!table.online && html`<p class="offline" role="alert">The connection is lost. Trying again…</p>`}
    <main class="view-${View.name.toLowerCase()}">
      <${View} ...${{ table, view, board, gm, views, character, setCharacter }} />
    </main>
    <div class="unseen" aria-live="polite">
      <p key=${view.latest?.row}>${view.latest?.text}</p>
      <p>${table.narration?.text}</p>
    </div>
  `;
}

render(html`<${App} ...${await api.get("role")} />`, document.body);
