// The page in a browser, in a user's terms.

import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";

import { KEYS, hasBrowser, startBrowser } from "./browser.mjs";
import { until } from "./server.mjs";

export function skipWithoutBrowser() {
  if (hasBrowser) return;
  console.log("Skipped: chromium or chromedriver is missing");
  process.exit(77);
}

/** @param {string} name */
export const hole = (name) => `[data-hole="${name}"]`;

/**
 * @param {string} url of the page
 * @param {"chromium" | "firefox"} kind
 */
export async function openPage(url, kind = "chromium") {
  const browser = await startBrowser(kind);
  if (kind === "chromium") await browser.resize(1280, 800);

  /** @param {string} selector */
  const texts = (selector) => browser.run((all) =>
    [...document.querySelectorAll(all)].filter((e) => !e.closest("[hidden]")).map((e) => e.textContent), selector);
  /** @param {string} selector */
  const text = async (selector) => (await texts(selector))[0] ?? "";
  /** @param {string} selector */
  const count = async (selector) => (await texts(selector)).length;
  /** @type {(selector: string, pattern: RegExp) => Promise<unknown>} */
  const shows = (selector, pattern) =>
    until(`${pattern} in ${selector}`, async () => pattern.test(await text(selector)));
  /** @param {string} position */
  const reaches = (position) => until(position, async () => (await text("#position")) === position);

  /** @param {string} selector */
  async function click(selector) {
    // The page may redraw the element between its being found and clicked.
    const missed = (/** @type {Error} */ error) => {
      if (!error.message.includes("stale element")) throw error;
      return false;
    };
    await until(selector, async () => (await count(selector)) && browser.click(selector).then(() => true, missed));
  }

  /** @param {string} selector */
  async function clickForMove(selector) {
    const position = await text("#position");
    await click(selector);
    await until(`a move after ${position}`, async () => (await text("#position")) !== position);
  }

  return {
    ...browser, texts, text, count, shows, reaches, click, clickForMove,
    /** @type {(selector: string, wanted: number) => Promise<unknown>} */
    has: (selector, wanted) => until(`${wanted} of ${selector}`, async () => (await count(selector)) === wanted),
    /** @type {(id: string, option: number) => Promise<void>} */
    choose: (id, option) => browser.click(`#${id} option:nth-child(${option})`),
    /** @param {string} moves */
    enter: (moves) => browser.type("#move", moves + KEYS.enter),
    reload: () => browser.send("/refresh", {}),

    /** @type {(position: string, more?: Record<string, string>) => Promise<void>} */
    async open(position, more = {}) {
      await browser.open(`${url}?${new URLSearchParams({ position, ...more })}`);
      await (more.ply ? shows("#moves", /./) : reaches(position));
    },

    /** @param {string} pasted wherever the focus is */
    paste: (pasted) => browser.run((data) => {
      const event = new Event("paste", { bubbles: true });
      Object.assign(event, { clipboardData: { files: [], getData: () => data } });
      document.activeElement?.dispatchEvent(event);
    }, pasted),

    /**
     * Waits for a download, and takes it out of the way of the next of its name.
     * @param {string} name
     */
    async downloaded(name) {
      const file = join(browser.folder, name);
      await until(name, () => existsSync(file) && readFileSync(file).length);
      const bytes = readFileSync(file);
      rmSync(file);
      return bytes;
    },

    /**
     * With Values off, plays at random against the opponent until it has won.
     * @returns {Promise<number>} its longest wait, in milliseconds
     */
    loseToOpponent: () => browser.run(async () => {
      /** @param {string} id */
      const shown = (id) => document.getElementById(id)?.textContent ?? "";
      const plies = () => shown("position").split(" ").length;
      let longest = 0;
      for (let seed = 7; !/has won/.test(shown("headline")); ) {
        const holes = [...document.querySelectorAll('.hole[aria-disabled="false"]')];
        const [start, wanted] = [performance.now(), plies() + 2];
        seed = (seed * 48271) % 2147483647;
        holes[seed % holes.length]?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
        while (plies() < wanted) await new Promise((resolve) => setTimeout(resolve, 10));
        longest = Math.max(longest, performance.now() - start);
      }
      return longest;
    }),
  };
}

/** @typedef {Awaited<ReturnType<typeof openPage>>} Page */
