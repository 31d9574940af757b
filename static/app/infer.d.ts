// The part of wasm-bindgen's output that `hee.js` uses, for the type checker.
export default function init(options: { module_or_path: Promise<Uint8Array> }): Promise<unknown>;

export class Scorer {
  constructor(model?: Uint8Array);
  supply(address: string, bytes: Uint8Array): void;
  score(text: string): string | string[];
}
