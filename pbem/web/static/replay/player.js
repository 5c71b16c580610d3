// Which turn is shown: fetches turns, acts them out, and plays one after the other.
//
// It tells of "wanted" as soon as another turn is asked for, "shown" with the turn's markup once
// that has arrived, "playing" when autoplay starts or stops, and "trouble".

import { playFrame } from "../board/playback.js";
import { Refusal, insist, pause } from "../board/server.js";
import { mayAnimate } from "../board/stage.js";

const PACE = 1.5;
const READING_PAUSE = 1300;
const MOST_KEPT = 300;

export class Player extends EventTarget {
  speed = 1;
  playing = false;
  #stage;
  #url;
  #steps = new Map();
  // Only the latest wish is granted. Whatever an earlier one still does stops at its next check.
  #wish = null;
  #loading = null;

  constructor(stage, url, turn, last) {
    super();
    this.#stage = stage;
    this.#url = url;
    this.turn = turn;
    this.last = last;
    this.#fetchAhead();
  }

  /** The turn that follows is acted out, unless `animate` is off; any other is there at once. */
  go(turn, { animate = true } = {}) {
    this.#setPlaying(false);
    const within = Math.min(Math.max(turn, 0), this.last);
    if (within !== this.turn) this.#show(within, animate && within === this.turn + 1);
  }

  async toggle() {
    if (this.playing) return this.#setPlaying(false);
    const run = Symbol("autoplay");
    this.#setPlaying(run);
    let next = this.turn === this.last ? 0 : this.turn + 1;
    while (this.playing === run) {
      await this.#show(next++, true);
      if (next > this.last) break;
      await pause(READING_PAUSE / this.speed);
    }
    if (this.playing === run) this.#setPlaying(false);
  }

  async #show(turn, animate) {
    const wish = (this.#wish = Symbol(turn));
    const stale = () => wish !== this.#wish;
    this.turn = turn;
    this.#tell("wanted");
    // One request at a time, or a quick scrub would ask for every turn that it passes.
    if (!this.#steps.has(turn)) await this.#loading;
    if (stale()) return;
    const step = await this.#step(turn);
    if (stale() || !step) return;
    this.#tell("shown", step.html);
    this.#fetchAhead();
    const { first, frames, last } = step.playback;
    if (animate && mayAnimate()) {
      this.#stage.show(first);
      for (const frame of frames) await playFrame(this.#stage, frame, PACE / this.speed, stale);
    }
    if (!stale()) this.#stage.show(last);
  }

  #fetchAhead() {
    if (this.turn < this.last) this.#step(this.turn + 1);
  }

  #step(turn) {
    if (!this.#steps.has(turn)) {
      if (this.#steps.size >= MOST_KEPT) this.#steps.delete(this.#steps.keys().next().value);
      this.#loading = this.#fetch(turn);
      this.#steps.set(turn, this.#loading);
    }
    return this.#steps.get(turn);
  }

  async #fetch(turn) {
    try {
      return await insist(`${this.#url}?turn=${turn}`, () => {
        this.#tell("trouble");
        return true;
      });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#steps.delete(turn);
      this.#setPlaying(false);
      this.#tell("trouble", error.message);
      return null;
    }
  }

  #setPlaying(playing) {
    this.playing = playing;
    this.#tell("playing");
  }

  #tell(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
