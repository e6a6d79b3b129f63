// Preact writes every value as text, so nothing that a user or an LLM typed can become markup.
export { html, render, useEffect, useLayoutEffect, useMemo, useRef, useState } from "./vendor/htm-preact-3.1.1.js";

/**
 * A class attribute from the names whose values are truthy.
 * @param {Record<string, unknown>} names
 */
export const classes = (names) =>
  Object.keys(names)
    .filter((name) => names[name])
    .join(" ");

/** @param {Event} event */
export const typed = (event) => /** @type {HTMLInputElement} */ (event.target).value;
