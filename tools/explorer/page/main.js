// Connects the page's controls to the explorer.

import { asColour } from "./address.js";
import { Board } from "./board.js";
import { dataOf, find, input, part, select, setText } from "./dom.js";
import { openExplorer, textOf } from "./explorer.js";
import { overlayOf, showPanel } from "./panel.js";
import { bestMove, isSquare } from "./verdict.js";

/** @type {Record<string, string | undefined>} */
const SHORTCUTS = {
  u: "undo", arrowleft: "undo", r: "redo", arrowright: "redo", home: "first", end: "last", b: "best",
  v: "show-values", l: "show-line", z: "show-zone",
};

const loader = find("loader", HTMLDialogElement);
const board = new Board(find("board", SVGSVGElement),
  (hole) => explorer.run(() => explorer.playHole(hole)),
  (link) => explorer.run(() => explorer.toggleLink(link)));
const explorer = await openExplorer((state) => {
  board.draw(state.view, overlayOf(state));
  showPanel(state);
});
const { state } = explorer;

/** @type {(id: string, action: () => Promise<void> | void) => void} */
function onClick(id, action) {
  // Whether the button is enabled depends on the actions that are still ahead of this one.
  const act = () => (part(id).getAttribute("aria-disabled") === "true" ? undefined : action());
  part(id).addEventListener("click", () => explorer.run(act));
}

/** @type {(id: string, name: string, action: (value: string) => Promise<void>) => void} */
function onChip(id, name, action) {
  part(id).addEventListener("click", (event) => {
    const value = dataOf(event, name);
    if (value) void explorer.run(() => action(value));
  });
}

/** @type {(id: string, action: (value: string) => Promise<void> | void) => void} */
function onChoice(id, action) {
  select(id).addEventListener("change", () => {
    const { value } = select(id);
    void explorer.run(() => action(value));
  });
}

/** @param {Event} event */
const isTyping = ({ target }) =>
  loader.open || (target instanceof Element && target.matches("select, input:not([type=checkbox])"));

function connectPlay() {
  onClick("first", () => explorer.goTo(0));
  onClick("undo", () => explorer.step(-1));
  onClick("redo", () => explorer.step(1));
  onClick("last", () => explorer.goTo(state.game.plies.length));
  onClick("swap", () => explorer.play(["swap"]));
  onClick("best", async () => {
    const move = bestMove(state);
    if (move) await explorer.play([move]);
  });
  onChip("moves", "ply", (ply) => explorer.goTo(Number(ply)));
  onChip("line", "moves", (moves) => explorer.play([moves]));
  onChip("links", "link", (link) => explorer.toggleLink(link));
  onClick("relink", () => explorer.change({ relinking: !state.relinking }));
  onClick("relink-done", () => explorer.change({ relinking: false }));
  part("typed").addEventListener("submit", (event) => {
    event.preventDefault();
    const text = input("move").value;
    void explorer.run(async () => {
      await explorer.play([text]);
      input("move").value = "";
    });
  });
  document.addEventListener("keydown", (event) => {
    const id = SHORTCUTS[event.key.toLowerCase()];
    if (!id || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
    event.preventDefault();
    part(id).click();
  });
}

function connectSetup() {
  onChoice("columns", (columns) =>
    explorer.startGame(isSquare(state) ? columns : state.view.size.replace(/^\d+/, columns)));
  onChoice("rows", (rows) => explorer.startGame(state.view.size.replace(/\d+$/, rows)));
  onChoice("rules", (rules) => explorer.setRules(rules));
  onChoice("computer", (colour) => explorer.change({ computer: asColour(colour), game: state.view }));
  onClick("new", () => explorer.startGame(state.view.size));
  input("swap-rule").addEventListener("change", () => explorer.change({ swapRule: input("swap-rule").checked }));
  for (const name of Object.keys(state.shown)) {
    const box = input(`show-${name}`);
    box.addEventListener("change", () => explorer.update({ shown: { ...state.shown, [name]: box.checked } }));
  }
  addEventListener("popstate", () => explorer.run(() => explorer.openAddress()));
}

/** @param {Blob | string | undefined} record */
function load(record) {
  if (!record) return;
  void explorer.run(async () => {
    try {
      await explorer.load(record);
      loader.close();
    } catch (error) {
      if (!loader.open) throw error;
      setText("loader-message", textOf(error));
    }
  });
}

function connectFiles() {
  onClick("load", () => {
    setText("loader-message", "");
    loader.showModal();
  });
  onClick("loader-cancel", () => loader.close());
  part("loader-load").addEventListener("click", () => load(find("record", HTMLTextAreaElement).value));
  input("file").addEventListener("change", () => {
    load(input("file").files?.[0]);
    input("file").value = "";
  });
  document.addEventListener("paste", (event) => {
    if (!isTyping(event)) load(event.clipboardData?.files[0] ?? event.clipboardData?.getData("text"));
  });
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
    });
  }
  document.addEventListener("drop", ({ dataTransfer: data }) => load(data?.files[0] ?? data?.getData("text")));

  // A download can take a while, and must not hold up the actions after it.
  onClick("svg", () => void explorer.download("svg"));
  onClick("certificate", () => void explorer.download("certificate"));
  onClick("copy", async () => {
    // The clipboard is closed to a page that comes over plain HTTP from another machine.
    const isCopied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
    explorer.update({ message: { text: isCopied ? "The link is copied." : location.href, isError: false } });
  });
}

connectPlay();
connectSetup();
connectFiles();
