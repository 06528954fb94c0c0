// Makes card elements. The pictures themselves come from the server's SVG sprite.

import { byId, make } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
let wanted;

export async function loadFaces(style) {
  if (style === wanted) return;
  wanted = style;
  const sprite = await (await fetch(`faces/${style}.svg`)).text();
  // Another style may have been asked for while this one was loading.
  if (style !== wanted) return;
  byId("sprite").innerHTML = sprite;
  document.body.dataset.style = style;
}

export const spoken = (card) => byId(`card-${card}`).dataset.name;

export function face(card, { head = false } = {}) {
  const symbol = byId(`${head ? "head" : "card"}-${card}`);
  const { width, height } = byId(`card-${card}`).viewBox.baseVal;
  const deck = height > 2 * width ? "zi-pai" : "french";
  const svg = document.createElementNS(SVG, "svg");
  const use = svg.appendChild(document.createElementNS(SVG, "use"));
  const title = svg.appendChild(document.createElementNS(SVG, "title"));
  title.textContent = spoken(card);
  use.setAttribute("href", `#${symbol.id}`);
  svg.setAttribute("viewBox", symbol.getAttribute("viewBox"));
  svg.setAttribute("class", `card ${deck} ${head ? "head" : "whole"}`);
  svg.setAttribute("role", "img");
  return svg;
}

/** Small cards side by side. A hidden one, `?`, shows `back`. */
export function group(cards, back) {
  const heads = cards.map((card) => face(card === "?" ? back : card, { head: true }));
  return make("span", { className: "group" }, heads);
}

/** Turns a text from the server into nodes, and draws the cards that it has in braces. */
export function worded(text) {
  return text.split(/(\{.*?\}[,.]?)/).map((part, index) => {
    if (index % 2 === 0) return part;
    const [cards, stop] = part.slice(1).split("}");
    return make("span", { className: "unbroken" }, group(cards.split(" ")), stop);
  });
}

export function pile({ label, groups, sets }, back) {
  const shown = groups.map((cards) => group(cards, back));
  const caption = make("span", { className: "label" }, label);
  return make("div", { className: sets ? "pile sets" : "pile" }, caption, shown);
}
