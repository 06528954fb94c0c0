// Draws scenes, and turns clicks into moves. It knows no rules: each move lists its own cards.

import { face, pile, spoken, worded } from "./cards.js";
import { byId, make } from "./dom.js";

export class Table {
  #game;
  #onMove;
  #scene;
  #lines = [];
  #chosen = null;
  #tips = [];
  #seen = new Set();

  constructor(game, onMove) {
    this.#game = game;
    this.#onMove = onMove;
    byId("log").replaceChildren();
    const steps = game.basics.map((step) => make("li", {}, worded(step)));
    byId("basics").querySelector("ul").replaceChildren(...steps);
  }

  get asking() {
    return this.#scene.moves.length > 0;
  }

  show({ story, scene }) {
    story.forEach((line) => this.#tell(line));
    [this.#scene, this.#chosen, this.#tips] = [scene, null, []];
    const { seat, names } = this.#game;
    const others = names.slice(1).map((_, step) => this.#seat((seat + step + 1) % names.length));
    byId("others").replaceChildren(...others);
    byId("own").replaceChildren(this.#seat(seat));
    this.#offerMoves();
    byId("log").scrollTop = byId("log").scrollHeight;
  }

  /** Scrolls the middle cards into view. In a short window, the pinned hand may cover them. */
  uncover() {
    byId("game").classList.remove("opening");
    const [middle, dock] = ["middle", "dock"].map((id) => byId(id).getBoundingClientRect());
    const covered = middle.bottom - dock.top;
    if (covered > 0) scrollBy(0, covered + 8);
  }

  /** Hides the moves while one is being made. Returns the scene from before, with its moves. */
  wait() {
    const asked = this.#scene;
    [this.#scene, this.#chosen, this.#tips] = [{ ...asked, moves: [] }, null, []];
    this.#offerMoves();
    return asked;
  }

  advise(tips) {
    [this.#tips, this.#chosen] = [tips, null];
    this.#offerMoves();
    this.uncover();
  }

  putBack() {
    this.#chosen = null;
    this.#offerMoves();
  }

  #tell({ seat, deeds }) {
    if (seat !== null && this.#lines.at(-1)?.seat === seat) {
      deeds = [...this.#lines.pop().deeds, ...deeds];
      byId("log").lastChild.remove();
    }
    this.#lines.push({ seat, deeds });
    const who = seat !== null && [make("b", {}, this.#game.names[seat]), " "];
    const className = seat === null ? "milestone" : "";
    byId("log").append(make("li", { className }, who, worded(`${deeds.join(", ")}.`)));
  }

  #seat(seat) {
    const { names, bots, back } = this.#game;
    const { score, cards, piles } = this.#scene.seats[seat];
    const about = [bots[seat] ?? `deal ${this.#scene.deal + 1}`, `${cards} in hand`].join(" · ");
    const head = make(
      "h2",
      {},
      make("b", {}, names[seat]),
      make("span", { className: "about" }, about),
      make("span", { className: "score" }, score),
    );
    const last = this.#lines.findLast((line) => line.seat === seat || line.seat === null);
    const who = seat === this.#game.seat ? "you " : "";
    const deeds = last?.seat === seat && worded(who + last.deeds.join(", "));
    const said = make("p", { className: "said" }, deeds);
    const acting = last === this.#lines.at(-1) && last?.seat === seat;
    const active = this.asking ? seat === this.#game.seat : acting;
    const laid = piles.filter(({ groups }) => groups.length).map((each) => pile(each, back));
    return make("section", { className: active ? "seat active" : "seat" }, head, said, laid);
  }

  #offerMoves() {
    const scene = this.#scene;
    const before = this.#seen;
    this.#seen = new Set();
    const spots = scene.middle.map((spot) => this.#spot(spot, before));
    byId("middle").replaceChildren(this.#stock(), ...spots);
    const drawn = scene.hand.lastIndexOf(scene.drawn);
    byId("hand").replaceChildren(
      ...scene.hand.map((card, index) => this.#card("hand", card, before, index === drawn)),
    );
    byId("prompt").replaceChildren(...worded(this.#prompt()));
    byId("moves").replaceChildren(...this.#buttons());
    byId("hint").disabled = scene.moves.length < 2;
    byId("felt").classList.toggle("asking", this.asking);
    this.#lightChoice();
  }

  #lightChoice() {
    const [tip] = this.#tips;
    this.#light(tip ? [this.#move(tip.action)] : this.#movesOf(this.#chosen));
  }

  #prompt() {
    const { player, prompt } = this.#scene;
    if (this.asking) return prompt;
    return player === this.#game.seat ? "…" : "The others are playing…";
  }

  #stock() {
    const { stock } = this.#scene;
    const top = this.#control("middle", "stock", face(this.#game.back), "the stock");
    top.classList.toggle("empty", stock === 0);
    const label = make("span", { className: "label" }, `Stock: ${stock}`);
    return make("div", { className: "spot", id: "stock" }, label, make("div", {}, top));
  }

  #spot({ label, groups }, before) {
    const cards = groups.flat().map((card) => this.#card("middle", card, before));
    const caption = make("span", { className: "label" }, label);
    return make("div", { className: "spot" }, caption, make("div", {}, cards));
  }

  #card(place, card, before, drawn = false) {
    const control = this.#control(place, card, face(card), spoken(card));
    let key = `${place} ${card}`;
    while (this.#seen.has(key)) key += "'";
    this.#seen.add(key);
    control.classList.toggle("fresh", !before.has(key));
    const badge = this.#movesOf({ place, card }).find((move) => move.badge)?.badge;
    if (badge || drawn) control.append(make("span", { className: "badge" }, badge || "new"));
    if (control.querySelector(".zi-pai")) {
      control.append(make("span", { className: "number" }, card.slice(1) || "wild"));
    }
    return control;
  }

  #control(place, card, picture, name) {
    const moves = this.#movesOf({ place, card });
    const control = make("button", { className: "playable", disabled: !moves.length }, picture);
    const label = moves.length === 1 ? speak(moves[0].label) : name;
    const chosen = this.#chosen?.place === place && this.#chosen.card === card;
    Object.assign(control.dataset, { place, card });
    control.setAttribute("aria-label", label);
    control.classList.toggle("chosen", chosen);
    control.onclick = (event) => {
      // A finger can hit the wrong card, so the first tap only selects a card.
      const careful = event.pointerType === "touch" && card !== "stock" && !chosen;
      if (event.detail > 1 && !(chosen && moves.length === 1)) return;
      if (moves.length === 1 && !careful) return this.#onMove(moves[0].action);
      [this.#chosen, this.#tips] = [chosen ? null : { place, card }, []];
      this.#offerMoves();
    };
    return this.#previewing(control, moves);
  }

  /** The buttons to show: the hint's moves, else the chosen card's, else all that need a button. */
  #buttons() {
    const cancel = make("button", { onclick: () => this.putBack() }, "Back");
    if (this.#tips.length) {
      const tips = this.#tips.map(({ action, chance }) => this.#button(this.#move(action), chance));
      return [...tips, cancel];
    }
    if (this.#chosen) {
      return [...this.#movesOf(this.#chosen).map((move) => this.#button(move)), cancel];
    }
    const { moves } = this.#scene;
    const buttons = moves.filter((move) => move.button).map((move) => this.#button(move));
    const advice = make("small", {}, "Choose one of the outlined cards.");
    return buttons.length || !moves.length ? buttons : [advice];
  }

  #button(move, chance) {
    const parts = [make("span", {}, worded(move.label)), chance && make("small", {}, chance)];
    const button = make("button", { className: "move" }, parts);
    button.dataset.action = move.action;
    button.onclick = (event) => event.detail < 2 && this.#onMove(move.action);
    return this.#previewing(button, [move]);
  }

  #previewing(control, moves) {
    control.onpointerenter = control.onfocus = () => moves.length && this.#light(moves);
    control.onpointerleave = () => this.#lightChoice();
    return control;
  }

  /** Marks the cards that these moves would use or take. */
  #light(moves) {
    for (const control of byId("felt").querySelectorAll(".playable")) {
      const { place, card } = control.dataset;
      const used = (move) => (place === "hand" ? move.hand : [...move.middle, ...move.targets]);
      control.classList.toggle("lit", moves.flatMap(used).includes(card));
    }
  }

  #move(action) {
    return this.#scene.moves.find((move) => move.action === action);
  }

  #movesOf(spot) {
    return spot ? this.#scene.moves.filter((move) => move[spot.place].includes(spot.card)) : [];
  }
}

function speak(text) {
  return text.replace(/\{(.*?)\}/g, (_, cards) => cards.split(" ").map(spoken).join(", "));
}
