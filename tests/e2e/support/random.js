// Chance that is the same on every run.
import { createHash } from "node:crypto";

export class Random {
  #seed;
  #draws = 0;

  constructor(seed) {
    this.#seed = seed;
  }

  /** A whole number from zero up to, but without, the bound. */
  below(bound) {
    const digest = createHash("sha256").update(`${this.#seed} ${this.#draws++}`).digest();
    return digest.readUInt32BE() % bound;
  }

  onceIn(times) {
    return this.below(times) === 0;
  }

  pick(choices) {
    return choices[this.below(choices.length)];
  }

  /** At most this many of the choices, each at most once. */
  some(count, choices) {
    const left = [...choices];
    const taken = [];
    while (taken.length < count && left.length > 0) {
      taken.push(...left.splice(this.below(left.length), 1));
    }
    return taken;
  }
}
