export const byId = (id) => document.getElementById(id);

/** Makes an element. String children become text nodes, so they are never parsed as HTML. */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

export function notify(text) {
  Object.assign(byId("notice"), { textContent: text, hidden: !text });
}

/** Stored settings. If the browser refuses storage, the page still works but saves nothing. */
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
