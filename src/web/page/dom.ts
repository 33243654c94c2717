// Makes elements. A string only ever becomes a text node or an attribute's value, never markup.

import type { Content } from "./messages";
import type { Markup } from "./view";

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

/** Only the engine makes markup. The focus stays on what has the same action. */
export function setMarkup<Type extends Element>(parent: Type, markup: Markup = []): Type {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const action = focused?.getAttribute("data-action");

  parent.innerHTML = markup.join("\n");
  if (action) {
    const heir = parent.querySelector<HTMLElement>(`[data-action="${CSS.escape(action)}"]`);
    heir?.setAttribute("tabindex", "0");
    heir?.focus({ preventScroll: true });
  }
  return parent;
}

export function badge(text: string, ink: string): HTMLElement {
  return html("b", { class: `badge ${ink}` }, text);
}

export function select(choices: [value: string, text: string][]): HTMLSelectElement {
  return html("select", {}, ...choices.map(([value, text]) => html("option", { value }, text)));
}

export function labelled(text: string, control: HTMLElement, help = ""): HTMLElement {
  return html(
    "label",
    { class: "field" },
    html("span", {}, text),
    control,
    help && html("small", {}, help),
  );
}

export function download(name: string, content: Content | Blob): void {
  const href = URL.createObjectURL(
    new Blob([content as BlobPart], { type: "application/octet-stream" }),
  );
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** For an input of page.html that opens the system's chooser of files. */
export function onFiles(id: string, take: (files: File[]) => void): void {
  const input = byId<HTMLInputElement>(id);
  input.addEventListener("change", () => {
    take([...(input.files ?? [])]);
    input.value = "";
  });
}

export function onClick(id: string, press: () => void): void {
  byId(id).addEventListener("click", press);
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

/** An element's words, with a space wherever one of its parts ends. */
export function textOf(node: Node): string {
  return node instanceof Text ? node.data : [...node.childNodes].map(textOf).join(" ");
}

/** Has a screen reader say the text. */
export function speak(text: string): void {
  const region = byId("spoken");
  if (region.textContent !== text) region.textContent = text;
}

/** Shows a message, with any controls for it, until the next one or until it is closed. "" closes it. */
export function notify(text: string, ...controls: Child[]): void {
  byId("notice-text").textContent = text;
  fill(byId("notice-controls"), ...controls);
  byId("notice").hidden = text === "";
}
