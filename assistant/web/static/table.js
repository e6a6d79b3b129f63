// The live table: the server's snapshots, and what only this screen has been told.
import * as api from "./api.js";
import { useEffect, useRef, useState } from "./ui.js";

const KEPT = 60;
const seat = (sessionStorage.seat ??= api.newId());

function follow(handlers) {
  let source;
  const connect = () => {
    source?.close();
    source = new EventSource(api.url("events"));
    for (const kind of ["table", "narration", "notice"]) {
      source.addEventListener(kind, (event) => handlers[kind](JSON.parse(event.data)));
    }
    source.onerror = handlers.lost;
  };
  // A phone that slept may hold a dead connection, and a new one starts with a whole snapshot.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  setInterval(() => source.readyState === EventSource.CLOSED && connect(), 3000);
  connect();
}

export function useTable(who, isShared) {
  const [view, setView] = useState(null);
  const [online, setOnline] = useState(true);
  const [asides, setAsides] = useState([]);
  const [narration, setNarration] = useState(null);
  const current = useRef(null);

  const aside = (item) => {
    const placed = { id: api.newId(), after: Math.max(current.current?.row ?? 0, item.step ?? 0), ...item };
    setAsides((earlier) => [...earlier.slice(-KEPT), placed]);
  };
  const notice = ({ text }) => aside({ type: "notice", text });

  useEffect(() => {
    follow({
      table(snapshot) {
        if (current.current && current.current.game !== snapshot.game) setAsides([]);
        setView((current.current = snapshot));
        setOnline(true);
      },
      narration(told) {
        setNarration(told);
        if (told.pitch || ["idea", "reading"].includes(told.part)) aside(told);
      },
      notice,
      lost: () => setOnline(false),
    });
  }, []);

  const speaker = { seat, ...who };
  const say = (text) =>
    api.say({ ...speaker, text, last_step: view.last_step }).then(aside, (error) => notice({ text: error.message }));
  const shown = asides.filter((item) => !(isShared && item.private));
  return { view, online, asides: shown, narration, speaker, say, aside, notice };
}

/** The answer to a GET, asked again whenever the game changes. */
export function useAnswer(view, path, query = {}) {
  const [answer, setAnswer] = useState(null);
  useEffect(() => {
    let wanted = true;
    api.get(path, query).then((given) => wanted && setAnswer(given), () => {});
    return () => (wanted = false);
  }, [view.game, view.row, path, JSON.stringify(query)]);
  return answer;
}
