// The page's address holds the game: ?position=8x8+pp+d4+e6&ply=1&swap=1&computer=black

/** @import { Colour } from "./api.js" */
/** @typedef {{position: string, ply: number | null, swapRule: boolean, computer: Colour | null}} Address */

export const FIRST_POSITION = "8x8 standard";

/**
 * @param {string | null} text
 * @returns {Colour | null}
 */
export const asColour = (text) => (text === "white" || text === "black" ? text : null);

/** @returns {Address} */
export function readAddress() {
  const query = new URLSearchParams(location.search);
  const ply = query.get("ply") ?? "";
  return {
    position: query.get("position") || FIRST_POSITION,
    ply: /^\d+$/.test(ply) ? Number(ply) : null,
    swapRule: query.get("swap") === "1",
    computer: asColour(query.get("computer")),
  };
}

/**
 * @param {Address} address
 * @param {boolean} isNewGame whether the browser's Back should return to the game before
 */
export function writeAddress({ position, ply, swapRule, computer }, isNewGame) {
  const query = new URLSearchParams({ position });
  if (ply !== null) query.set("ply", String(ply));
  if (swapRule) query.set("swap", "1");
  if (computer) query.set("computer", computer);
  try {
    history[isNewGame ? "pushState" : "replaceState"](null, "", `?${query}`);
  } catch {
    // Some browsers refuse many changes in a row. The next one catches up.
  }
}
