// The page, used in a real browser as a person would use it.

import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";

import { KEYS, hasBrowser, startBrowser } from "./browser.mjs";
import { firstMoveValues, runForJson, startServer, until } from "./server.mjs";

if (!hasBrowser) {
  console.log("Skipped: chromium or chromedriver is missing");
  process.exit(77);
}

/** @type {Awaited<ReturnType<typeof startServer>>} */
let server;
/** @type {Awaited<ReturnType<typeof startBrowser>>} */
let browser;

/** @param {string} selector */
const texts = (selector) =>
  browser.run((all) => [...document.querySelectorAll(all)].map((e) => e.textContent), selector);
/** @param {string} selector */
const text = async (selector) => (await texts(selector))[0] ?? "";
/** @param {string} selector */
const count = async (selector) => (await texts(selector)).length;
/** @param {string} name */
const hole = (name) => `[data-hole="${name}"]`;
/** @type {(selector: string, pattern: RegExp) => Promise<unknown>} */
const shows = (selector, pattern) => until(`${pattern} in ${selector}`, async () => pattern.test(await text(selector)));
/** @param {string} position */
const reaches = (position) => until(position, async () => (await text("#position")) === position);
/** @type {(id: string, option: number) => Promise<void>} */
const choose = (id, option) => browser.click(`#${id} option:nth-child(${option})`);

/** @type {(position: string, more?: Record<string, string>) => Promise<void>} */
async function open(position, more = {}) {
  await browser.open(`${server.url}?${new URLSearchParams({ position, ...more })}`);
  await reaches(position);
}

/** @param {string} selector */
async function clickForMove(selector) {
  const position = await text("#position");
  await browser.click(selector);
  await until(`a move after ${position}`, async () => (await text("#position")) !== position);
}

describe("the page", () => {
  before(async () => {
    server = await startServer("--time-limit", "3600");
    browser = await startBrowser();
    await browser.resize(1280, 800);
  });
  after(async () => {
    await browser.stop();
    await server.stop();
  });

  it("marks the first moves of 6x6 with their known values", async () => {
    await open("5x5 standard");
    await choose("columns", 3);
    for (const [index, rules] of ["standard", "pp", "no-removal"].entries()) {
      await choose("rules", index + 1);
      await reaches(`6x6 ${rules}`);
      await until("24 marks", async () => (await count("#board .mark")) === 24);
      for (const [name, value] of firstMoveValues(`6x6 ${rules}`)) {
        const kind = { white: "win", black: "loss" }[value] ?? value;
        assert.equal(await count(`${hole(name)} .mark.${kind}`), 1, `${rules} ${name}`);
        assert.match(await text(`${hole(name)} title`), new RegExp(value, "i"));
      }
    }
  });

  it("plays a game to a connection against the perfect opponent, and comes back from its address", async () => {
    await open("6x6 pp");
    await choose("computer", 2);
    const winning = "#board .hole:has(.mark.win)";
    const hasWon = async () => (await text("#headline")) === "White has won";
    for (let move = hole("c3"); !(await hasWon()); move = winning) {
      await clickForMove(move);
      await until("a winning hole, or the end", async () => (await count(winning)) || hasWon());
    }
    const end = await text("#position");
    assert.equal(runForJson("twixt", "show", end).state, "white");

    const earlier = end.split(" ").slice(0, -1).join(" ");
    await choose("computer", 1);
    await browser.click("#undo");
    await reaches(earlier);
    await browser.open(await browser.send("/url"));
    await reaches(earlier);
    await browser.click("#redo");
    await reaches(end);
    const { links } = runForJson("twixt", "show", end);
    assert.equal(await count("#board [data-made]"), links.white.length + links.black.length);
  });

  it("works by keyboard, and shows the main line, the zone and distances", async () => {
    await open("6x6 pp");
    await browser.type('#board [tabindex="0"]', KEYS.enter);
    await browser.press(KEYS.right + KEYS.down + KEYS.enter);
    await reaches("6x6 pp c3 d4");
    await browser.press("uur");
    await reaches("6x6 pp c3");
    await browser.type("#move", `b2 e2 a3${KEYS.enter}`);
    await reaches("6x6 pp c3 b2 e2 a3");
    await browser.click("#show-line");
    await browser.press("z");
    const { distance } = runForJson("twixt", "solve", "6x6 pp c3 b2 e2 a3", "--distance");
    await shows("#headline", new RegExp(`wins in ${distance} pegs`));
    await until("the line", async () => (await count("#board .planned")) === distance);
    assert.notEqual(await count("#board .zone"), 0);
    await browser.click("#line button:last-child");
    await shows("#headline", /has won/);
  });

  it("swaps", async () => {
    await open("6x6 pp");
    await browser.click("#swap-rule");
    await shows("#headline", /Black wins/);
    assert.equal(await count("#board .mark.loss"), 24);
    await browser.click(hole("c2"));
    await shows("#headline", /Black wins by swapping/);
    await browser.click("#swap");
    await reaches("6x6 pp c2 swap");
    assert.equal(await count(`${hole("b3")} .peg.black`), 1);
  });

  it("relinks", async () => {
    await open("8x8 standard c4 a2 e5 a3 d3 a4 c5");
    await browser.click("#relink");
    await until("the links", () => count("#links button"));
    await browser.click('#links [data-link="d3-c5"]');
    await reaches("8x8 standard c4 a2 e5 a3 d3 a4 c5-c4/e5+d3/c5");
    await browser.click('#board [data-link="d3-e5"]');
    await until("one link to be left", async () => (await count("#board [data-made]")) === 1);
  });

  it("loads records that are chosen, dropped or pasted, and keeps their names as text", async () => {
    const name = "<img src=x onerror=alert(1)>";
    const file = join(browser.folder, "game.sgf");
    writeFileSync(file, `(;GM[21]SZ[6]RU[PP]PW[${name}]PB[<b>B</b>];W[c3];B[d4])`);
    await open("5x5 pp");
    await browser.click("#load");
    await browser.type("#file", file);
    await reaches("6x6 pp c3 d4");
    assert.deepEqual(await texts("#players bdi"), [name, "<b>B</b>"]);
    assert.equal(await count("#players img, #players b"), 0);

    await browser.run(() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(["(;GM[21]SZ[5];W[c3])"], "game.sgf"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    });
    await reaches("5x5 standard c3");
    await browser.run(() => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", "1. b2 2. d3");
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    });
    await reaches("5x5 standard b2 d3");

    await browser.type("#move", `<i>${KEYS.enter}`);
    await shows("#message", /<i>/);
    assert.equal(await text("#position"), "5x5 standard b2 d3");
  });

  it("downloads the image and a certificate", async () => {
    await open("6x6 pp c3");
    const [image, proof] = [join(browser.folder, "twixt-6x6-pp.svg"), join(browser.folder, "twixt-6x6-pp.twp")];
    await browser.click("#svg");
    await until("the image", () => existsSync(image) && readFileSync(image, "utf8").includes("</svg>"));
    await browser.click("#certificate");
    await until("the certificate", () => existsSync(proof) && readFileSync(proof).length);
    assert.equal(runForJson("twixt-check", proof).valid, true);
  });

  it("fits a phone, and leaves no search behind", async () => {
    await browser.resize(360, 740);
    await open("24x24 pp");
    await until("the search to start", async () => (await server.json("info")).running === 1);
    assert.equal(await browser.run(() => document.documentElement.scrollWidth), 360);
    await choose("columns", 2);
    await shows("#headline", /draw/);
    await until("the search to end", async () => (await server.json("info")).running === 0);
  });

  it("has logged no error but the refusals that were asked for", async () => {
    assert.deepEqual((await browser.errors()).filter((error) => !/status of (400|503)/.test(error)), []);
  });
});
