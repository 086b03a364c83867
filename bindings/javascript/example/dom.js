// Helpers for finding and making elements.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function find(id, type) {
    const found = document.getElementById(id);
    if (found instanceof type) return found;
    throw new Error(`the page has no ${id}`);
}

/** @param {string} id */
export const element = (id) => find(id, HTMLElement);

/**
 * Sets an element's text. Unchanged text is left alone, so that a screen reader does not repeat it.
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
    const target = element(id);
    if (target.textContent !== text) target.textContent = text;
}

/**
 * @template {Element} T
 * @param {T} target
 * @param {Record<string, string | number | boolean>} attributes
 */
export function setAttributes(target, attributes) {
    for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, String(value));
    return target;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Element | string)} children
 */
export function html(tag, attributes, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return setAttributes(made, attributes);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Element | string)} children
 */
export function svg(tag, attributes, ...children) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    made.append(...children);
    return setAttributes(made, attributes);
}
