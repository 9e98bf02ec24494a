// The game being explored, and what can be done to it. An action that fails leaves the game as it was.

import { FIRST_POSITION, readAddress, writeAddress } from "./address.js";
import { analyse, chooseMove, download, pause, readPosition } from "./api.js";
import { swapMatters } from "./verdict.js";

/** @import { Analysis, Colour, Patience, Position } from "./api.js" */

/**
 * @typedef {object} State
 * @property {Position} game with the moves that Redo would play
 * @property {Position} view the position on the board: the game, or a start of it
 * @property {Analysis | null} analysis of `view`
 * @property {"idle" | "searching" | "waiting" | "replying"} activity
 * @property {Record<Colour, string>} players
 * @property {{text: string, isError: boolean} | null} message
 * @property {boolean} swapRule
 * @property {Colour | null} computer
 * @property {boolean} relinking
 * @property {Record<"values" | "line" | "zone", boolean>} shown
 */

const NOBODY = { white: "", black: "" };
const REPLY_SECONDS = 10;
// Long enough to see one's own peg land before the answer does.
const LEAST_REPLY_MILLISECONDS = 300;

/** @type {(game: Position, plies: string[]) => string} */
const lineOf = (game, plies) => [game.start, ...plies].join(" ");

/** @param {unknown} error */
export const textOf = (error) => (error instanceof Error ? error.message : String(error));

export class Explorer {
  #onChange;
  #queue = Promise.resolve();
  #search = new AbortController();

  /**
   * @param {Position} first
   * @param {(state: State) => void} onChange
   */
  constructor(first, onChange) {
    this.#onChange = onChange;
    /** @type {State} */
    this.state = {
      game: first, view: first, analysis: null, activity: "idle", players: NOBODY, message: null,
      swapRule: false, computer: null, relinking: false, shown: { values: true, line: false, zone: false },
    };
  }

  /** @param {Partial<State>} changes */
  update(changes) {
    this.#onChange(Object.assign(this.state, changes));
  }

  /**
   * Actions wait for each other, so that each starts from the position that the one before it left.
   * @param {() => Promise<void> | void} action
   */
  run(action) {
    this.#queue = this.#queue.then(action).catch((error) => this.#fail(error));
    return this.#queue;
  }

  /** @param {unknown} error */
  #fail(error) {
    this.update({ message: { text: textOf(error), isError: true } });
  }

  /**
   * Changes the position or how it is played, and starts on it afresh.
   * @param {Partial<State>} changes
   */
  change(changes, isNewGame = false) {
    const isSame = !changes.view || changes.view.position === this.state.view.position;
    const { game, view, swapRule, computer } = Object.assign(this.state, { message: null }, changes);
    if (!isSame) this.state.analysis = null;
    const ply = view.plies.length < game.plies.length ? view.plies.length : null;
    writeAddress({ position: lineOf(game, game.plies), ply, swapRule, computer }, isNewGame);
    this.#think();
  }

  /**
   * The page has one search at a time. Hanging up on the last one makes the server drop it.
   * @param {State["activity"]} activity
   * @param {(patience: Patience) => Promise<void>} work
   */
  async #searchFor(activity, work) {
    this.#search.abort();
    const { signal } = (this.#search = new AbortController());
    this.update({ activity });
    try {
      await work({ signal, onBusy: () => void (signal.aborted || this.update({ activity: "waiting" })) });
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    }
    if (!signal.aborted) this.update({ activity: "idle" });
    return !signal.aborted;
  }

  #think() {
    const { game, view, computer, relinking, analysis } = this.state;
    if (!view.to_move || !view.solvable) {
      void this.#searchFor("idle", async () => {});
    } else if (view.to_move === computer && view.plies.length === game.plies.length && !relinking) {
      void this.#searchFor("replying", (patience) => this.#reply(patience));
    } else if (analysis?.done) {
      void this.#searchFor("idle", async () => {});
    } else {
      void this.#searchFor("searching", (patience) => analyse(view.position, patience, (news) => {
        if (!patience.signal.aborted) this.update({ analysis: news, activity: "searching" });
      }));
    }
  }

  /** @param {Patience} patience */
  async #reply(patience) {
    const { view, swapRule } = this.state;
    const query = { position: view.position, swap: String(swapRule), time_limit: String(REPLY_SECONDS) };
    const [{ move, proved }] = await Promise.all([chooseMove(query, patience), pause(LEAST_REPLY_MILLISECONDS)]);
    await this.run(async () => {
      if (patience.signal.aborted) return;
      await this.play([move]);
      const text = `The reply ${move} is only a guess: the position was not solved in time.`;
      if (!proved) this.update({ message: { text, isError: false } });
    });
  }

  async openAddress() {
    const { position, ply, swapRule, computer } = readAddress();
    try {
      const game = await readPosition({ position });
      const isCut = ply !== null && ply < game.plies.length;
      const view = isCut ? await readPosition({ position, ply: String(ply) }) : game;
      this.change({ game, view, swapRule, computer, players: NOBODY, relinking: false });
    } catch (error) {
      // The address is left as it is, to be corrected.
      this.#think();
      throw new Error(`The position in the address cannot be read: ${textOf(error)}`, { cause: error });
    }
  }

  /** @param {string[]} moves */
  async play(moves) {
    const before = this.state;
    const view = await readPosition({ position: lineOf(before.view, [...before.view.plies, ...moves]) });
    const followsGame = view.plies.every((ply, i) => ply === before.game.plies[i]);
    // The computer answers afresh, rather than waiting for Redo.
    this.change({ view, game: followsGame && !before.computer ? before.game : view });
  }

  /**
   * Plays with the links that the hole's mark is about.
   * @param {string} hole
   */
  async playHole(hole) {
    const { view, analysis, shown, activity } = this.state;
    if (!view.legal.includes(hole) || activity === "replying") return;
    await this.play([(shown.values && analysis?.moves[hole]?.move) || hole]);
  }

  /** @param {number} ply */
  async goTo(ply) {
    const { game, view } = this.state;
    if (ply < 0 || ply > game.plies.length || ply === view.plies.length) return;
    this.change({ view: await readPosition({ position: lineOf(game, game.plies.slice(0, ply)) }) });
  }

  /**
   * Against the computer, a step goes on to the player's own turn.
   * @param {1 | -1} direction
   */
  async step(direction) {
    const { game, view, computer } = this.state;
    let ply = view.plies.length + direction;
    while (ply > 0 && game.movers[ply] === computer) ply += direction;
    await this.goTo(ply);
  }

  /** @param {string} link */
  async toggleLink(link) {
    const view = await readPosition({ position: this.state.view.position, toggle: link });
    this.change({ view, game: view });
  }

  /** @param {string} size */
  async startGame(size) {
    const game = await readPosition({ size, rules: this.state.view.rules });
    this.change({ game, view: game, players: NOBODY, relinking: false }, true);
  }

  /**
   * The same moves under other rules.
   * @param {string} rules
   */
  async setRules(rules) {
    const old = this.state;
    const view = await readPosition({ position: old.view.position, rules });
    const game = await readPosition({ position: old.game.position, rules }).catch(() => view);
    this.change({ game, view, relinking: false }, true);
  }

  /** @param {Blob | string} record */
  async load(record) {
    const { size, rules } = this.state.view;
    // A bare list of moves is played on the board that is showing.
    const game = await readPosition({}, record).catch((error) => {
      if (!textOf(error).includes("give --size")) throw error;
      return readPosition({ size, rules }, record);
    });
    // The notes end in advice about the program's flags.
    const notes = game.notes.map((note) => note.replace(/; --.*/, ""));
    if (game.ending) notes.push(`the record ends with '${game.ending}'`);
    const message = notes.length > 0 ? { text: `Loaded: ${notes.join("; ")}.`, isError: false } : null;
    const swapRule = game.plies[1] === "swap";
    this.change({ game, view: game, players: game.players, message, swapRule, computer: null, relinking: false }, true);
  }

  /** @param {"svg" | "certificate"} what */
  async download(what) {
    const { view, shown, analysis } = this.state;
    const isMarked = analysis !== null && !swapMatters(this.state);
    // The server remembers what is on the page, so the image need not wait for what is not.
    const marks = { values: String(isMarked && shown.values), zone: String(isMarked && shown.zone), time_limit: "2" };
    const query = { position: view.position, ...(what === "svg" ? marks : {}) };
    const text = "Proving the value for the certificate…";
    const message = what === "certificate" ? { text, isError: false } : null;
    this.update({ message });
    const isStillHere = await this.#searchFor("searching", (patience) => download(what, query, patience));
    if (this.state.message === message) this.update({ message: null });
    if (isStillHere) this.#think();
  }
}

/** @param {(state: State) => void} onChange */
export async function openExplorer(onChange) {
  const explorer = new Explorer(await readPosition({ position: FIRST_POSITION }), onChange);
  void explorer.run(() => explorer.openAddress());
  return explorer;
}
