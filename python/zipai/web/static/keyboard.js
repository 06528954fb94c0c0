// Keyboard play. Cards are already buttons; this adds arrow keys and two shortcuts, and keeps focus.

import { byId } from "./dom.js";

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export function useKeyboard(currentSession) {
  const controls = () => [...byId("felt").querySelectorAll(".move, .playable:enabled")];
  let typing = false;

  addEventListener("pointerdown", () => (typing = false));
  addEventListener("keydown", (event) => {
    typing = true;
    const session = currentSession();
    const modified = event.altKey || event.ctrlKey || event.metaKey;
    if (!session || modified || document.querySelector("dialog[open]")) return;
    const all = controls();
    const place = all.indexOf(document.activeElement);
    if (event.key === "Enter" && event.repeat) {
      event.preventDefault();
    } else if (event.key in STEPS && all.length && (place >= 0 || /Left|Right/.test(event.key))) {
      event.preventDefault();
      all.at(place < 0 ? 0 : (place + STEPS[event.key]) % all.length).focus();
    } else if (event.key === "Escape") {
      session.table.putBack();
    } else if (event.key.toLowerCase() === "h") {
      session.hint();
    }
  });

  // Redrawing the table removes the focused button, so move the focus to a new one.
  new MutationObserver(() => {
    const focused = document.activeElement;
    if (typing && (focused === document.body || focused.disabled || !focused.offsetParent)) {
      (byId("moves").querySelector(".move") ?? controls()[0])?.focus();
    }
  }).observe(byId("dock"), { childList: true, subtree: true });
}
