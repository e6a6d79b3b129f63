// Whom this phone plays. Each tab has its own picks, and a new tab starts with the device's latest.
/** @import { Snapshot } from "./types.js" */
import { useState } from "./ui.js";

/**
 * The latest pick that can still be played, so that a borrowed character gives way to the player's own.
 * @type {(view: Snapshot) => [string | null, (name: string) => void]}
 */
export function useCharacter(view) {
  const key = `picks ${view.game}`;
  const [, redraw] = useState({});
  sessionStorage[key] ??= localStorage[key] ?? "[]";
  /** @type {string[]} */
  const picks = JSON.parse(sessionStorage[key]);

  /** @param {string} name */
  function play(name) {
    sessionStorage[key] = JSON.stringify([name, ...picks.filter((other) => other !== name)]);
    localStorage[key] = sessionStorage[key];
    redraw({});
  }
  return [picks.find((name) => view.playable.includes(name)) ?? null, play];
}
