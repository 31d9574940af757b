// Hee as an ES module, for browsers and Node. `hee.d.ts` has its types, and docs/library.md its use.
import init, { Scorer } from "./app/infer.js";

/** @type {Promise<unknown> | undefined} */
let started;

/** A file's bytes. In Node, a string that is no web address is a path. @param {string | URL} place */
async function read(place) {
  const isLocal = !("location" in globalThis) && !/^(https?|data|blob):/.test(String(place));
  if (isLocal) {
    // Named apart, so that bundlers for the browser do not look for it.
    const files = "node:fs/promises";
    return new Uint8Array(await (await import(files)).readFile(String(place).startsWith("file:") ? new URL(place) : place));
  }
  const response = await fetch(place);
  if (!response.ok) throw new Error(`Hee could not download ${place} (HTTP ${response.status})`);
  return new Uint8Array(await response.arrayBuffer());
}

/** @param {string | URL | Blob | ArrayBuffer | Uint8Array} model */
async function bytesOf(model) {
  if (typeof model === "string" || model instanceof URL) return read(model);
  return new Uint8Array(model instanceof Blob ? await model.arrayBuffer() : model);
}

export class Hee {
  #scorer;
  /** @type {Map<string, Promise<void>>} */
  #packs = new Map();

  /** @param {Scorer} scorer */
  constructor(scorer) {
    this.#scorer = scorer;
  }

  /** @param {{ model?: string | URL | Blob | ArrayBuffer | Uint8Array }} [options] */
  static async load({ model } = {}) {
    started ??= init({ module_or_path: read(new URL("./app/infer_bg.wasm", import.meta.url)) });
    await started.catch((error) => {
      started = undefined;
      throw error;
    });
    return new Hee(new Scorer(model === undefined ? undefined : await bytesOf(model)));
  }

  /** @param {string} text */
  async score(text) {
    if (typeof text !== "string") throw new TypeError("Hee scores a string");
    for (;;) {
      const answer = this.#scorer.score(text);
      if (typeof answer === "string") return JSON.parse(answer);
      await Promise.all(answer.map((address) => this.#supply(address)));
    }
  }

  /** Each pack is fetched once, unless that fails. @param {string} address */
  #supply(address) {
    const supplying =
      this.#packs.get(address) ??
      read(new URL(address, import.meta.url)).then((bytes) => this.#scorer.supply(address, bytes));
    this.#packs.set(address, supplying);
    supplying.catch(() => this.#packs.delete(address));
    return supplying;
  }
}
