// Times, in the browser, how long the first mark takes to appear after a click on an 8x8 board.
// Each rule set has a new server; the clicks are every first move of one quarter, each with a seeded reply.

import { startBrowser } from "./browser.mjs";
import { startServer, until } from "./server.mjs";

/**
 * Runs in the page.
 * @param {string} hole
 * @returns {Promise<number>} milliseconds until the frame that shows a mark in the new position
 */
function timeClick(hole) {
  const position = () => document.getElementById("position")?.textContent;
  const [before, start] = [position(), performance.now()];
  document.querySelector(`[data-hole="${hole}"]`)?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  return new Promise((resolve) => {
    const look = () => position() !== before && document.querySelector("#board .mark")
      ? resolve(performance.now() - start) : requestAnimationFrame(look);
    look();
  });
}

const browser = await startBrowser();
let seed = 1;
for (const rules of ["standard", "pp", "no-removal"]) {
  const server = await startServer();
  const times = [];
  for (const first of [..."bcd"].flatMap((column) => [1, 2, 3, 4].map((row) => column + row))) {
    await browser.open(`${server.url}?position=8x8+${rules}`);
    await until("the board", () => browser.run(() => document.querySelector(".hole") !== null));
    const { legal } = await server.json("position", { position: `8x8 ${rules} ${first}` });
    seed = (seed * 48271) % 2147483647;
    times.push(await browser.run(timeClick, first), await browser.run(timeClick, legal[seed % legal.length]));
  }
  times.sort((a, b) => a - b);
  const [median, longest] = [times[times.length >> 1], times.at(-1)].map((time) => time?.toFixed(0));
  console.log(`${rules}: ${times.length} clicks, median ${median} ms, longest ${longest} ms`);
  await server.stop();
}
await browser.stop();
