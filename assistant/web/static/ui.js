// Preact writes every value as text, so nothing that a user or an LLM typed can become markup.
export { html, render, useEffect, useMemo, useRef, useState } from "./vendor/htm-preact-3.1.1.js";

/** A class attribute from the names whose values are truthy. */
export const classes = (names) => Object.keys(names).filter((name) => names[name]).join(" ");
