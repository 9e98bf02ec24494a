// What an analysis means for the player to move, in marks and in words.

/** @import { Colour, Value } from "./api.js" */
/** @import { State } from "./explorer.js" */
/** @typedef {"win" | "draw" | "loss" | "unknown"} Kind */
/** @typedef {{kind: Kind, distance: number | null, words: string}} Mark */

export const NAMES = { white: "White", black: "Black" };

/** @type {(colour: Colour) => Colour} */
const other = (colour) => (colour === "white" ? "black" : "white");

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {State} state */
export function isSquare({ view }) {
  const [columns, rows] = view.size.split("x");
  return columns === rows;
}

/**
 * Whether the next peg is a first one, which the opponent may take over.
 * @param {State} state
 */
export function facesSwap(state) {
  return state.swapRule && isSquare(state) && state.view.pegs.white.length + state.view.pegs.black.length === 0;
}

/**
 * Whether the mover has lost unless they swap, and so wins by it.
 * @param {State} state
 */
export function winsBySwap({ swapRule, view, analysis }) {
  return swapRule && view.can_swap && view.to_move !== null && analysis?.value === other(view.to_move);
}

/**
 * The server's values are without swap, so its line, zone and distances do not hold while a swap would change them.
 * @param {State} state
 */
export const swapMatters = (state) => facesSwap(state) || winsBySwap(state);

/**
 * @param {State} state
 * @returns {Map<string, Mark>} by hole; a hole that is still being searched has none
 */
export function marksOf(state) {
  const { view, analysis } = state;
  const mover = view.to_move;
  /** @type {Map<string, Mark>} */
  const marks = new Map();
  if (!analysis || !mover) return marks;
  for (const [hole, { value, move, distance, possible }] of Object.entries(analysis.moves)) {
    const links = move === hole ? "" : `, played as ${move}`;
    if (value === "unknown") {
      const excluded = [mover, other(mover)].find((colour) => possible && !possible.includes(colour));
      const words = excluded && !facesSwap(state) ? `unknown, but ${NAMES[excluded]} cannot win` : "unknown";
      if (analysis.done) marks.set(hole, { kind: "unknown", distance: null, words });
    } else if (value === "draw") {
      marks.set(hole, { kind: "draw", distance: null, words: `draw${links}` });
    } else if (facesSwap(state)) {
      const words = `${NAMES[other(mover)]} wins${value === mover ? " by swapping" : ""}`;
      marks.set(hole, { kind: "loss", distance: null, words });
    } else {
      const words = `${NAMES[value]} wins${distance === null ? "" : ` in ${counted(distance, "peg")}`}${links}`;
      marks.set(hole, { kind: value === mover ? "win" : "loss", distance, words });
    }
  }
  return marks;
}

/**
 * @param {State} state
 * @returns {Value} with the swap rule, if that is on
 */
function valueOf(state) {
  const { view, analysis } = state;
  if (!analysis || !view.to_move) return "unknown";
  if (winsBySwap(state)) return view.to_move;
  if (!facesSwap(state)) return analysis.value;
  const moves = Object.values(analysis.moves);
  if (moves.some(({ value }) => value === "draw")) return "draw";
  return moves.some(({ value }) => value === "unknown") ? "unknown" : other(view.to_move);
}

/**
 * @param {State} state
 * @returns {string | undefined}
 */
export function bestMove(state) {
  if (winsBySwap(state)) return "swap";
  if (!facesSwap(state)) return state.analysis?.line[0];
  const wanted = valueOf(state) === "draw" ? "draw" : state.view.to_move;
  const moves = valueOf(state) === "unknown" ? [] : Object.values(state.analysis?.moves ?? {});
  return (moves.find(({ value }) => value === wanted) ?? moves[0])?.move;
}

/**
 * @param {State} state
 * @returns {{value: Value, headline: string, detail: string}}
 */
export function verdictOf(state) {
  const { view, analysis, activity } = state;
  const rules = `${view.rules} rules${facesSwap(state) || (state.swapRule && view.can_swap) ? " with swap" : ""}`;
  if (view.state === "white" || view.state === "black") {
    const borders = view.state === "white" ? "top and bottom" : "left and right";
    return { value: view.state, headline: `${NAMES[view.state]} has won`, detail: `A chain joins ${borders}.` };
  }
  if (!view.to_move) return { value: "draw", headline: "Drawn", detail: "Neither side can still make a chain." };

  const detail = `${NAMES[view.to_move]} to move, ${rules}`;
  const value = valueOf(state);
  if (value === "draw") return { value, headline: "A draw with best play", detail };
  if (value !== "unknown") {
    const distance = swapMatters(state) ? null : analysis?.distance;
    const how = winsBySwap(state) ? " by swapping" : distance ? ` in ${counted(distance, "peg")}` : "";
    return { value, headline: `${NAMES[value]} wins${how}`, detail };
  }
  if (!view.solvable) return { value, headline: "Too large to solve", detail };
  if (activity === "replying") return { value, headline: `${NAMES[view.to_move]} is thinking…`, detail };
  return { value, headline: activity === "idle" ? "Unknown" : "Solving…", detail };
}

/**
 * One line about the search itself.
 * @param {State} state
 */
export function effortOf({ view, analysis, activity }) {
  if (activity === "waiting") return "The server is busy. Waiting for a turn…";
  if (!analysis) return "";
  const values = Object.values(analysis.moves);
  const known = values.filter(({ value }) => value !== "unknown").length;
  const time = `${analysis.seconds.toFixed(analysis.seconds < 1 ? 2 : 1)} s`;
  if (known < values.length) {
    return `${known} of ${values.length} holes proved${analysis.done ? " at the limit of" : ","} ${time}`;
  }
  const source = analysis.from_table ? "From a table" : "Proved";
  if (view.open_edges) return `${source} for the diagram, not the whole game`;
  return `${source}: ${counted(analysis.nodes, "node")}, ${time}`;
}
