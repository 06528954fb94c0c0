// The form that chooses a game, its rules and the opponents.

import { face } from "./cards.js";
import { byId, make } from "./dom.js";

export class Setup {
  #catalogue;
  #onChoose;
  game;

  constructor(catalogue, onChoose, onDeal) {
    this.#onChoose = onChoose;
    this.#catalogue = catalogue;
    byId("games").replaceChildren(...catalogue.games.map((game) => this.#tile(game)));
    byId("options").onchange = () => this.#seatOpponents();
    byId("setup-form").onsubmit = async (event) => {
      event.preventDefault();
      byId("start").disabled = true;
      await onDeal(this.#request());
      byId("start").disabled = false;
    };
    this.#choose(catalogue.games[0]);
  }

  #tile(game) {
    const radio = make("input", { type: "radio", name: "game", value: game.name });
    radio.checked = game === this.#catalogue.games[0];
    radio.onchange = () => this.#choose(game);
    const emblem = make("span", { className: "emblem", ariaHidden: "true" });
    emblem.append(...game.emblem.map((card) => face(card)));
    const words = make("span", {}, make("b", {}, game.title), make("span", {}, game.summary));
    return make("label", { className: "tile" }, radio, emblem, words);
  }

  #choose(game) {
    this.game = game;
    this.#onChoose(game);
    byId("options").replaceChildren(...game.options.map(optionField));
    this.#seatOpponents();
  }

  #seatOpponents() {
    const players = this.#rules().players ?? this.game.players;
    const chosen = this.#opponents();
    const fields = Array.from({ length: players - 1 }, (_, index) => {
      const bots = this.#catalogue.bots.map(
        ({ name, strength }) => new Option(strength ? `${name} (${strength})` : name, name),
      );
      const select = make("select", {}, bots);
      select.value = chosen[index] ?? this.#catalogue.default_bot;
      return make("label", {}, `Opponent ${index + 1}`, select);
    });
    byId("opponents").replaceChildren(...fields);
  }

  #opponents() {
    return [...byId("opponents").querySelectorAll("select")].map((select) => select.value);
  }

  #rules() {
    const given = [...byId("options").querySelectorAll("[name]")].filter((field) => field.value);
    return Object.fromEntries(given.map((field) => [field.name, valueOf(field)]));
  }

  #request() {
    return { game: this.game.name, rules: this.#rules(), bots: this.#opponents() };
  }
}

// An option whose default follows another starts empty, and is then left out of the request.
function optionField({ name, meaning, type, default: usual, follows, choices }) {
  const hint = follows ? "usual" : "";
  let field;
  if (type === "flag") {
    field = make("input", { type: "checkbox", checked: usual });
  } else if (choices) {
    const listed = choices.map((choice) => new Option(choice));
    field = make("select", {}, follows ? [new Option(hint, ""), ...listed] : listed);
    field.value = follows ? "" : usual;
  } else {
    field = make("input", { type, value: follows ? "" : usual, placeholder: hint });
  }
  field.name = name;
  return make("label", {}, name.replaceAll("_", " "), field, make("small", {}, meaning));
}

function valueOf({ type, checked, value }) {
  if (type === "checkbox") return checked;
  if (type === "text") return value;
  if (value === "true" || value === "false") return value === "true";
  return Number.isNaN(Number(value)) ? value : Number(value);
}
