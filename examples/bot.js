// A bot for every game, as a program that reads and writes one line of JSON for each decision.
//
//   zipai tournament 2-7-10 "exec:node examples/bot.js" greedy random
//
// Standard output is only for answers, so debug with console.error.

"use strict";

const readline = require("node:readline");

let state = 0n;

// A number from 0 up to 1. Math.random cannot be seeded, so games would not repeat with it.
function random() {
  state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
  return Number(state >> 32n) / 2 ** 32;
}

// Moves and cards are text, as in "lay s2 s7 s10", "discard b4" and "play 7H".
function appeal(view, move) {
  const [verb, ...cards] = move.split(" ");
  if (verb === "discard") return -view.hand.filter((card) => card === cards[0]).length;
  return verb === "win" ? 1 : cards.length;
}

function choose(view) {
  const appeals = view.legal.map((move) => appeal(view, move));
  const most = Math.max(...appeals);
  const best = view.legal.filter((_, index) => appeals[index] === most);
  return best[Math.floor(random() * best.length)];
}

// Answer only a view. Write nothing for "start" and "finish".
readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const message = JSON.parse(line);
  if (message.start) state = BigInt(message.start.seed);
  if (message.view) console.log(JSON.stringify({ action: choose(message.view) }));
});
