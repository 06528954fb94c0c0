// Keeps the page in sync with one game on the server.

import { ask } from "./api.js";
import { byId, memory, notify } from "./dom.js";
import { showEnding } from "./ending.js";
import { Table } from "./table.js";

const POLL_MILLISECONDS = 400;
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export class Session {
  game;
  table;
  #turn;
  #busy = false;
  #closed = false;
  #behind = false;
  // A channel that announces each move to other tabs that show this game.
  #tabs;

  constructor(game) {
    this.game = game;
    this.#tabs = new BroadcastChannel(`zipai-${game.id}`);
    this.#tabs.onmessage = () => this.catchUp();
    this.#alone(() => this.#open(game, { replay: game.turn === 0 }));
  }

  close() {
    this.#closed = true;
    this.#tabs.close();
  }

  catchUp() {
    this.#behind = this.#busy;
    return this.#alone(() => this.#reload({ always: false }));
  }

  async hint() {
    if (byId("hint").disabled) return;
    const turn = this.#turn;
    Object.assign(byId("hint"), { disabled: true, textContent: "Thinking…" });
    try {
      const hinted = await ask(`games/${this.game.id}/hint`);
      const current = !this.#closed && !this.#busy && turn === this.#turn;
      if (current && hinted.turn === turn) this.table.advise(hinted.tips);
      else if (current) await this.catchUp();
    } catch (refusal) {
      notify(refusal.message);
      if (!this.#closed) this.table.putBack();
    }
    byId("hint").textContent = "Hint";
  }

  #play(action) {
    return this.#alone(async () => {
      notify("");
      const asked = this.table.wait();
      let update;
      try {
        update = await ask(`games/${this.game.id}/moves`, { turn: this.#turn, action });
      } catch (refusal) {
        if (this.#closed) return;
        if (refusal.status === 409) return this.#reload({ always: true });
        this.table.show({ story: [], scene: asked });
        throw refusal;
      }
      if (this.#closed) return;
      this.#tabs.postMessage("moved");
      await this.#unfold(update, { replay: true });
    });
  }

  /** Runs `work` unless other work is running, so a repeated click or key press does nothing. */
  async #alone(work) {
    if (this.#busy) return;
    this.#busy = true;
    try {
      await work();
    } catch (failure) {
      if (!("status" in failure)) throw failure;
      notify(failure.message);
    } finally {
      this.#busy = false;
    }
    if (this.#behind && !this.#closed) await this.catchUp();
  }

  async #reload({ always }) {
    const game = await ask(`games/${this.game.id}`);
    const changed = game.thinking || game.turn !== this.#turn;
    if (always || changed) await this.#open(game, { replay: false });
  }

  async #open(game, { replay }) {
    if (this.#closed) return;
    this.table = new Table(game, (action) => this.#play(action));
    await this.#unfold(game, { replay });
    if (game.thinking && !this.#closed) {
      this.table.wait();
      while (game.thinking && !this.#closed) {
        await pause(POLL_MILLISECONDS);
        game = await ask(`games/${game.id}`);
      }
      await this.#open(game, { replay: false });
    }
  }

  async #unfold({ turn, frames, ending }, { replay }) {
    this.#turn = turn;
    byId("game").className = turn ? "" : "opening";
    byId("ending").hidden = true;
    for (const [index, frame] of frames.entries()) {
      const pace = replay ? Number(byId("pace").value) : 0;
      if (index && pace) await pause(pace);
      if (this.#closed) return;
      this.table.show(frame);
      if (turn) this.table.uncover();
    }
    memory.set("unfinished", ending ? "" : this.game.id);
    if (ending) {
      if (replay) await pause(Number(byId("pace").value));
      if (this.#closed) return;
      showEnding(this.game, ending);
      byId("game").classList.add("over");
      byId("ending").hidden = false;
      byId("ending").focus();
    }
  }
}
