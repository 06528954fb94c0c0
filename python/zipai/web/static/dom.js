export const byId = (id) => document.getElementById(id);

/** Children that are strings stay text, so no name or reason is ever read as markup. */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

export function notify(text) {
  Object.assign(byId("notice"), { textContent: text, hidden: !text });
}

/** A browser may refuse storage. The page then works, and forgets. */
export const memory = {
  get(key) {
    try {
      return localStorage.getItem(`zipai-${key}`);
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      localStorage.setItem(`zipai-${key}`, value);
    } catch {}
  },
};
