/** The fields of `hee score --json`. */
export interface Result {
  text: string;
  lang: "ja" | "en" | null;
  /** From 0 to 100. Null for a model on its own scale, for a classifier, and where there is a `reason`. */
  hee: number | null;
  /** The prediction, and its 80% interval. */
  estimate: number | null;
  low: number | null;
  high: number | null;
  /** The chance that the text is a fact. */
  trivia: number | null;
  rank: number | null;
  /** A classifier's likeliest class, and the probability of each. */
  label?: string;
  probabilities?: Record<string, number>;
  /** Why `hee` is low. */
  note?: string;
  /** Why there is no result: the text is empty, too long or in another language. */
  reason?: string;
}

export class Hee {
  private constructor();
  /** `model` is a saved model: its address, its path in Node, or its bytes. Without one, the shipped models score. */
  static load(options?: { model?: string | URL | Blob | ArrayBuffer | Uint8Array }): Promise<Hee>;
  /** The first text in a language downloads that language's packs. The text itself goes nowhere. */
  score(text: string): Promise<Result>;
}
