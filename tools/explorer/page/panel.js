// Shows the state in everything but the board itself.

import { markShape } from "./board.js";
import { html, input, part, select, setChildren, setText, svg } from "./dom.js";
import { NAMES, bestMove, counted, effortOf, facesSwap, isSquare, marksOf, swapMatters, verdictOf, winsBySwap }
  from "./verdict.js";

/** @import { Colour } from "./api.js" */
/** @import { Overlay } from "./board.js" */
/** @import { Attributes } from "./dom.js" */
/** @import { State } from "./explorer.js" */
/** @import { Kind } from "./verdict.js" */

/** @type {[Kind, string][]} */
const KINDS = [["win", "win"], ["draw", "draw"], ["loss", "lose"], ["unknown", "unknown"]];
const SIDES = Array.from({ length: 21 }, (_, i) => String(i + 4));

/** @param {State} state */
const mainLine = (state) => (swapMatters(state) ? [] : (state.analysis?.line ?? []));

/**
 * Against the computer, only the player's own move can be changed.
 * @param {State} state
 */
const editableLinks = ({ view, relinking, computer }) =>
  relinking && view.movers.at(-1) !== computer ? view.editable_links : [];

/**
 * @param {State} state
 * @returns {Overlay}
 */
export function overlayOf(state) {
  const { shown, analysis } = state;
  return {
    marks: shown.values ? marksOf(state) : new Map(),
    planned: new Map((shown.line ? mainLine(state) : []).map((move, i) =>
      [move.replace(/[-+].*/, ""), { colour: analysis?.line_movers[i] ?? "white", number: i + 1 }])),
    zone: (shown.zone && !swapMatters(state) && analysis?.zone) || [],
    editable: editableLinks(state),
  };
}

/** @type {(move: string, colour: Colour | undefined, attributes: Attributes) => HTMLElement} */
const moveChip = (move, colour = "white", attributes) =>
  html("button", { "aria-label": `${NAMES[colour]} ${move}`, ...attributes },
    html("span", { class: `disc ${colour}` }), move);

/**
 * A disabled button would drop the keyboard's focus just as Undo reaches the start.
 * @type {(id: string, isEnabled: boolean) => void}
 */
const enable = (id, isEnabled) => part(id).setAttribute("aria-disabled", String(!isEnabled));

/** @param {State} state */
function showSetup(state) {
  const sides = state.view.size.split("x");
  ["columns", "rows"].forEach((id, i) => {
    const side = sides[i] ?? "";
    setChildren(select(id), [...new Set([...SIDES, side])].map((text) => html("option", {}, text)));
    choose(id, side);
  });
  choose("rules", state.view.rules);
  choose("computer", state.computer ?? "");
  input("swap-rule").checked = state.swapRule && isSquare(state);
  input("swap-rule").disabled = !isSquare(state);
  for (const [name, isShown] of Object.entries(state.shown)) input(`show-${name}`).checked = isShown;
}

/**
 * News of a search must not reset a list while it is open.
 * @type {(id: string, value: string) => void}
 */
function choose(id, value) {
  if (select(id).value !== value) select(id).value = value;
}

/** @param {State} state */
function showVerdict(state) {
  const { value, headline, detail } = verdictOf(state);
  part("verdict-sign").className = value === "unknown" ? "" : `disc ${value}`;
  setText("headline", headline);
  setText("detail", detail);
  setText("effort", effortOf(state));
  setText("message", state.message?.text ?? "");
  part("message").classList.toggle("error", state.message?.isError ?? false);
  document.body.dataset.activity = state.activity;
  document.title = `${state.view.position.slice(0, 60)} – TwixT explorer`;
}

/** @param {State} state */
function showFindings(state) {
  const { view, shown, analysis } = state;
  const marks = [...marksOf(state).values()];
  part("legend-part").hidden = !shown.values || !view.to_move || !view.solvable;
  setText("legend-title", `${NAMES[view.to_move ?? "white"]}'s moves`);
  setChildren(part("legend"), KINDS.flatMap(([kind, word]) => {
    const count = marks.filter((mark) => mark.kind === kind).length;
    const sign = svg("svg", { viewBox: "-16 -16 32 32", "aria-hidden": true }, markShape(kind, null));
    return kind === "unknown" && count === 0 ? [] : [html("li", {}, sign, html("b", {}, String(count)), word)];
  }));
  setText("legend-note", facesSwap(state) ? "With swap, the opponent takes over any first peg that wins."
    : winsBySwap(state) ? "Every peg loses, so taking over the first one wins."
      : "A number is the pegs left until someone wins.");

  const zone = swapMatters(state) ? null : analysis?.zone;
  const winner = analysis?.value === "black" ? "Black" : "White";
  setText("zone-note", !shown.zone ? "" : !zone ? "A zone is shown once a win is proved."
    : `${winner}'s win needs only the ${counted(zone.length, "hole")} in dashed tiles.`);

  const line = shown.values || shown.line ? mainLine(state) : [];
  part("line-part").hidden = !(shown.values || shown.line) || !view.to_move || !view.solvable || swapMatters(state);
  const chips = line.map((move, i) => moveChip(move, analysis?.line_movers[i],
    { "data-moves": line.slice(0, i + 1).join(" "), title: "Play up to here" }));
  if (!analysis?.line_complete) chips.push(html("span", { class: "more" }, "…"));
  setChildren(part("line"), chips);
}

/** @param {State} state */
function showGame(state) {
  const { game, view, players } = state;
  const ply = view.plies.length;
  part("players").hidden = !players.white && !players.black;
  setText("white-player", players.white);
  setText("black-player", players.black);
  const list = part("moves");
  const isChanged = setChildren(list, game.plies.map((move, i) => moveChip(move, game.movers[i],
    { "data-ply": i + 1, title: `Move ${i + 1}`, class: i < ply ? "" : "ahead", "aria-current": i + 1 === ply })));
  const current = list.children[ply - 1];
  if (isChanged && current instanceof HTMLElement) list.scrollTop = current.offsetTop - list.clientHeight / 2;
  setText("position", view.position);

  for (const id of ["first", "undo"]) enable(id, ply > 0);
  for (const id of ["redo", "last"]) enable(id, ply < game.plies.length);
  enable("best", bestMove(state) !== undefined);
  enable("certificate", view.solvable);
  part("swap").hidden = !(state.swapRule && view.can_swap);
}

/** @param {State} state */
function showRelinking(state) {
  const { view, relinking } = state;
  const links = editableLinks(state);
  const made = new Set([...view.links.white, ...view.links.black]);
  part("relink").hidden = view.rules !== "standard";
  part("relinking").hidden = !relinking;
  setText("relink-help", links.length > 0
    ? `Choose the links that go with ${view.last_peg}, here or on the board. A new link removes those in its way.`
    : "Place a peg. Its owner's links can then be removed or added.");
  setChildren(part("links"), links.map((link) =>
    html("button", { "data-link": link, "aria-pressed": made.has(link) }, link)));
}

/** @param {State} state */
export function showPanel(state) {
  for (const show of [showSetup, showVerdict, showFindings, showGame, showRelinking]) show(state);
}
