// Makes elements. A string only ever becomes a text node or an attribute's value, never markup.

type Attributes = Record<string, string | number | boolean | undefined>;
export type Child = Node | string | false | undefined;

/** An attribute that is false or undefined is taken away. */
export function setAttributes(element: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
}

/** Replaces the children. The focus moves to the new element with the same data-key. */
export function fill(parent: Element, ...children: Child[]): void {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const key = focused?.getAttribute("data-key");

  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
  if (!key) return;
  parent
    .querySelector<HTMLElement>(`[data-key="${CSS.escape(key)}"]`)
    ?.focus({ preventScroll: true });
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  setAttributes(element, attributes);
  fill(element, ...children);
  return element;
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  fill(element, ...children);
  return element;
}

export function button(
  attributes: Attributes,
  press: () => void,
  ...children: Child[]
): HTMLElement {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", press);
  return element;
}

/** An element of page.html. */
export function byId<Type extends HTMLElement = HTMLElement>(id: string): Type {
  const element = document.getElementById(id);
  if (element === null) throw new Error(`the page has no #${id}`);
  return element as Type;
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** An element's words, with a space wherever one of its parts ends. */
export function textOf(node: Node): string {
  return node instanceof Text ? node.data : [...node.childNodes].map(textOf).join(" ");
}

/** Has a screen reader say the text. */
export function speak(text: string): void {
  const region = byId("spoken");
  if (region.textContent !== text) region.textContent = text;
}

/** Shows a message until the next one, or until it is closed. "" closes it. */
export function notify(text: string): void {
  byId("notice-text").textContent = text;
  byId("notice").hidden = text === "";
}
