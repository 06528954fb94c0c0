// The result of a game, and its review.

import { ask } from "./api.js";
import { pile, worded } from "./cards.js";
import { byId, make } from "./dom.js";

export function showEnding(game, { verdict, standings, seed }) {
  const rows = standings.map(({ seat, score, won, account }) =>
    make(
      "li",
      { className: won ? "won" : "" },
      make("h3", {}, `${won ? "★ " : ""}${game.names[seat]}`, make("span", {}, score)),
      account.map((line) => make("p", {}, worded(line))),
    ),
  );
  const review = make("div", { id: "review", ariaLive: "polite" });
  const asker = make("button", { id: "show-review" }, "Review my moves");
  asker.onclick = async () => {
    asker.disabled = true;
    review.replaceChildren(make("p", {}, "Going through your moves…"));
    try {
      review.replaceChildren(...reviewed(await ask(`games/${game.id}/review`)));
    } catch (refusal) {
      review.replaceChildren(make("p", {}, refusal.message));
      asker.disabled = false;
    }
  };
  const record = { className: "button", href: `api/games/${game.id}/record`, download: "" };
  byId("ending").replaceChildren(
    make("h2", { id: "verdict" }, verdict),
    make(
      "div",
      { className: "choices" },
      make("a", { className: "button primary", href: "#new" }, "Play again"),
      asker,
      make("a", record, "Download the record"),
    ),
    review,
    make("ol", {}, rows),
    make("p", { className: "quiet" }, `Dealt from seed ${seed}.`),
  );
}

function reviewed({ slips }) {
  if (!slips.length) return [make("p", {}, "No move of yours clearly lowered your chances.")];
  const items = slips.map(({ deal, piles, played, better, cost, measure }) =>
    make(
      "li",
      {},
      make("h3", {}, `Deal ${deal + 1}`, make("span", {}, `${measure} −${cost}`)),
      piles.map((each) => pile(each)),
      make("p", {}, "You chose: ", worded(played)),
      make("p", {}, "Better: ", worded(better)),
    ),
  );
  return [make("p", {}, "These moves cost you most:"), make("ol", {}, items)];
}
