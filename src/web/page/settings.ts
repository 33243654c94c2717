// The panel of settings, made from the engine's table of them.

import type { App } from "./app";
import { byId, type Child, capitalized, fill, html, setAttributes } from "./dom";
import type { Link } from "./link";
import type { Play, Setting } from "./view";

type Control = HTMLInputElement | HTMLSelectElement;
type Choice = [value: string, text: string];

/** The table has the most used settings first. */
const SHOWN_AT_FIRST = 3;

function select(choices: Choice[]): HTMLSelectElement {
  return html("select", {}, ...choices.map(([value, text]) => html("option", { value }, text)));
}

/** A link may hold more than a list does, such as "s3fifo:small=20%" or a race of three. */
function choose(control: Control, value: string): void {
  if (
    control instanceof HTMLSelectElement &&
    ![...control.options].some((option) => option.value === value)
  )
    control.append(html("option", { value }, value));
  control.value = value;
}

export class Settings {
  /** Each makes one control show the link. */
  private updates: ((link: Link, play: Play) => void)[] = [];

  constructor(private readonly app: App) {
    this.build();
  }

  /** Call it again when the menu has changed. */
  build(): void {
    const { settings } = this.app.menu;
    const group = (name: Setting["group"], all = settings) =>
      all.filter((setting) => setting.group === name).flatMap((setting) => this.fieldsOf(setting));
    const first = settings.filter(({ group }) => group === "main").slice(0, SHOWN_AT_FIRST);
    const rest = settings.filter((setting) => !first.includes(setting));
    const more = (title: string, fields: Child[]) =>
      html("details", {}, html("summary", {}, title), html("div", { class: "fields" }, ...fields));

    this.updates = [];
    fill(
      byId("settings-body"),
      html("div", { class: "fields" }, this.traceField(), ...group("main", first)),
      more("More settings", [...group("minor"), ...group("main", rest)]),
      more("Reading a file", group("reading")),
    );
  }

  paint(play: Play): void {
    for (const update of this.updates) update(this.app.link, play);
  }

  /** A labelled control. The engine's refusal of a value shows under it. */
  private field(name: string, help: string, control: Control, change: () => Link): HTMLElement {
    const id = `set-${name.replace(/ /g, "-")}`;
    const problem = html("span", { class: "problem", id: `${id}-problem`, role: "alert" });
    const complain = (message: string) => {
      problem.textContent = message;
      setAttributes(control, { "aria-invalid": message !== "" && "true" });
    };

    setAttributes(control, { id, name, "aria-describedby": `${id}-help ${id}-problem` });
    control.addEventListener("change", () =>
      this.app.go(change().without("frame"), { refused: complain }),
    );
    this.updates.push(() => complain(""));
    return html(
      "div",
      { class: `field ${id}` },
      html("label", { for: id }, capitalized(name)),
      control,
      html("span", { class: "help", id: `${id}-help` }, help),
      problem,
    );
  }

  private traceField(): HTMLElement {
    const { demos, files } = this.app.menu;
    const control = select([
      ["", "typed URLs only"],
      ...demos.map(({ name, title }): Choice => [`demo/${name}`, title]),
      ...files.map((name): Choice => [`file/${name}`, name]),
    ]);

    this.updates.push((link) => {
      const field = ["file", "demo"].find((name) => link.get(name) !== undefined);
      control.value = field === undefined ? "" : `${field}/${link.get(field)}`;
    });
    return this.field("requests", "", control, () => {
      const [field, name] = control.value.split("/");
      const link = this.app.link.atStart().without("demo", "file");
      return field ? link.with({ [field]: name }) : link;
    });
  }

  /** The link's "policy" lists those that race. */
  private policyFields({ name, help }: Setting): HTMLElement[] {
    const { policies } = this.app.menu;
    const choices = policies.map((policy): Choice => [policy.name, policy.name]);
    const [first, rival] = [select(choices), select([["", "nobody"], ...choices])];
    const summary = html("span", { class: "help" });
    const change = () =>
      this.app.link.with({
        [name]: [first.value, rival.value].filter(Boolean).join(),
        lane: undefined,
      });

    this.updates.push((link, play) => {
      const [shown = "", ...others] = (link.get(name) ?? play.inForce[name] ?? "").split(",");
      choose(first, shown);
      choose(rival, others.join());
      summary.textContent = policies.find((policy) => policy.name === shown)?.summary ?? help;
    });
    return [
      this.field(name, "", first, change),
      summary,
      this.field("race against", "", rival, change),
    ];
  }

  private fieldsOf(setting: Setting): HTMLElement[] {
    const { name, help, flag, choices } = setting;
    const set = (value: string) => this.app.link.with({ [name]: value.trim() || undefined });

    if (name === "policy") return this.policyFields(setting);
    if (flag) {
      const box = html("input", { type: "checkbox" });
      this.updates.push((link) => {
        box.checked = link.get(name) !== undefined;
      });
      return [this.field(name, help, box, () => set(box.checked ? "1" : ""))];
    }

    const control =
      choices.length > 0
        ? select([["", "default"], ...choices.map((choice): Choice => [choice, choice])])
        : html("input", { type: "text", autocomplete: "off", spellcheck: "false" });
    this.updates.push((link, play) => {
      choose(control, link.get(name) ?? play.inForce[name] ?? "");
    });
    return [this.field(name, help, control, () => set(control.value))];
  }
}
