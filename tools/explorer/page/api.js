// The server's routes, as docs/explorer.md describes them. The page knows no rule of the game by itself.

/** @typedef {"white" | "black"} Colour */
/** @typedef {Colour | "draw" | "unknown"} Value */
/** @typedef {Record<string, string>} Parameters */

/**
 * @typedef {object} Position
 * @property {string} position
 * @property {string} size
 * @property {string} rules
 * @property {boolean} open_edges
 * @property {Colour | null} to_move
 * @property {Colour | "open" | "draw"} state
 * @property {Record<Colour, string[]>} pegs
 * @property {Record<Colour, string[]>} links
 * @property {string} start
 * @property {string[]} plies
 * @property {Colour[]} movers
 * @property {string | null} last_peg
 * @property {string[]} legal
 * @property {boolean} can_swap
 * @property {string[]} editable_links
 * @property {boolean} solvable
 * @property {Record<Colour, string>} players
 * @property {string | null} ending
 * @property {string[]} notes
 */

/** @typedef {{value: Value, move: string, distance: number | null, possible?: Value[]}} MoveValue */

/**
 * @typedef {object} Analysis
 * @property {Value} value
 * @property {Value[]} possible
 * @property {number | null} distance
 * @property {string[]} line
 * @property {Colour[]} line_movers
 * @property {boolean} line_complete
 * @property {Record<string, MoveValue>} moves
 * @property {string[] | null} zone
 * @property {boolean} from_table
 * @property {number} nodes
 * @property {number} seconds
 * @property {boolean} complete
 * @property {boolean} done
 */

/** @typedef {{signal: AbortSignal, onBusy: () => void}} Patience */

const BUSY = 503;

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Throws the server's own message if it refuses. With `patience`, it asks again while the server is busy.
 * @param {string} route
 * @param {Parameters} parameters
 * @param {{body?: Blob | string, patience?: Patience}} options
 * @returns {Promise<Response>}
 */
async function request(route, parameters, { body, patience }) {
  const url = `api/${route}?${new URLSearchParams(parameters)}`;
  for (let delay = 150; ; delay = Math.min(2 * delay, 2000)) {
    const method = body === undefined ? "GET" : "POST";
    const response = await fetch(url, { method, body, signal: patience?.signal }).catch(() => {
      throw new Error("the server does not answer: is twixt serve still running?");
    });
    if (response.ok) return response;
    const { error } = await response.json();
    if (response.status !== BUSY || !patience) throw new Error(error.message);
    patience.onBusy();
    await pause(delay);
  }
}

/**
 * @param {Parameters} parameters
 * @param {Blob | string} [body] a game record; a file goes as its bytes, since not all are UTF-8
 * @returns {Promise<Position>}
 */
export async function readPosition(parameters, body) {
  return (await request("position", parameters, { body })).json();
}

/**
 * @param {Parameters} parameters
 * @param {Patience} patience
 * @returns {Promise<{move: string, proved: boolean}>}
 */
export async function chooseMove(parameters, patience) {
  return (await request("move", parameters, { patience })).json();
}

/**
 * @param {string} position
 * @param {Patience} patience
 * @param {(analysis: Analysis) => void} onNews
 */
export async function analyse(position, patience, onNews) {
  const { body } = await request("analysis", { position }, { patience });
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let chunk; (chunk = await reader?.read()) && !chunk.done; ) {
    const lines = (unread + chunk.value).split("\n");
    unread = lines.pop() ?? "";
    // Each line holds all that the ones before it did.
    const newest = lines.pop();
    if (!newest) continue;
    const news = JSON.parse(newest);
    if (news.error) throw new Error(news.error.message);
    onNews(news);
  }
}

/**
 * @param {"svg" | "certificate"} route
 * @param {Parameters} parameters
 * @param {Patience} patience
 */
export async function download(route, parameters, patience) {
  const response = await request(route, parameters, { patience });
  const link = document.createElement("a");
  link.download = /filename="(.*)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? route;
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
