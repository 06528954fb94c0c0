// Shows the set-up form or a game, depending on the URL's fragment: #new, or a game's id.

import { ask } from "./api.js";
import { face, loadFaces } from "./cards.js";
import { byId, memory, notify } from "./dom.js";
import { useKeyboard } from "./keyboard.js";
import { Session } from "./session.js";
import { Setup } from "./setup.js";

let session = null;

for (const select of [byId("style"), byId("pace")]) {
  const kept = memory.get(select.id);
  if ([...select.options].some((option) => option.value === kept)) select.value = kept;
  select.addEventListener("change", () => memory.set(select.id, select.value));
}
// Unless the person has chosen a style, each game uses its own.
const restyle = (game) => loadFaces(byId("style").value || game?.style || "modern");
byId("style").addEventListener("change", () => restyle(session?.game ?? setup.game));

const [catalogue] = await Promise.all([ask("catalogue"), restyle()]);
const setup = new Setup(catalogue, restyle, async (request) => {
  try {
    const game = await ask("games", request);
    history.pushState(null, "", `#${game.id}`);
    show(game);
  } catch (refusal) {
    notify(refusal.message);
  }
});

function show(game) {
  notify("");
  session?.close();
  restyle(game ?? setup.game);
  byId("setup").hidden = Boolean(game);
  byId("game").hidden = byId("new-game").hidden = !game;
  byId("title").textContent = game?.title ?? "zipai";
  document.title = game ? `${game.title} · zipai` : "zipai";
  scrollTo(0, 0);
  // This comes last, because a session measures the visible table in order to scroll it.
  session = game && new Session(game);
}

async function route() {
  const named = location.hash.slice(1);
  const id = named || memory.get("unfinished");
  if (!id || id === "new") return show(null);
  try {
    const game = await ask(`games/${encodeURIComponent(id)}`);
    history.replaceState(null, "", `#${id}`);
    show(game);
  } catch (refusal) {
    show(null);
    if (refusal.status === 404 && id === memory.get("unfinished")) memory.set("unfinished", "");
    if (named || refusal.status !== 404) notify(refusal.message);
  }
}

byId("show-rules").onclick = () => {
  const game = catalogue.games.find(({ name }) => name === session?.game.game) ?? setup.game;
  byId("rules").querySelector("article").innerHTML = game.rules_html;
  byId("rules").showModal();
};
byId("sample").append(...["s1", "s7", "s9", "b1", "b7", "b9"].map((card) => face(card)));
byId("show-settings").onclick = () => byId("settings").showModal();
byId("to-table").onclick = () => session.table.uncover();
byId("hint").onclick = () => session.hint();
document.addEventListener("visibilitychange", () => document.hidden || session?.catchUp());
addEventListener("hashchange", route);
useKeyboard(() => session);
await route();
