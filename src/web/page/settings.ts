// The panel of settings, made from the engine's table of them.

import type { App } from "./app";
import { byId, type Child, fill, html, labelled, select, setAttributes } from "./dom";
import { switchTo } from "./files";
import type { Link } from "./link";
import type { Menu, Setting, View } from "./view";
import { inWords, titleOf } from "./wording";

type Control = HTMLInputElement | HTMLSelectElement;
type Choice = [value: string, text: string];

const NETWORK: Setting = {
  name: "network",
  help: "its speed and a round trip: 2Mbit,100ms",
  reads: false,
  flag: false,
  choices: [],
};
const SHOWN_FIRST = ["policy", "capacity", "filter", "browser", "network"];

/** Where the command line's words would mislead here. */
const HELP: Record<string, string> = {
  capacity: "entries, bytes (64MiB) or a share of a trace's URLs (10%)",
  browser: "for the sites and for HARs",
};

/** For a choice such as "size:BYTES", which needs a value. */
const EXAMPLES: Record<string, string> = { BYTES: "100KB", SHARE: "50%" };

/** A link may hold more than a list does, such as "s3fifo:small=20%" or a race of three. */
function show(control: Control, value: string): void {
  if (
    control instanceof HTMLSelectElement &&
    ![...control.options].some((option) => option.value === value)
  )
    control.append(html("option", { value }, value));
  if (control instanceof HTMLInputElement) control.checked = value !== "";
  control.value = value;
}

function controlFor({ name, flag, choices }: Setting): Control {
  const examples = choices.map((choice) =>
    choice.replace(/[A-Z]+$/, (blank) => EXAMPLES[blank] ?? blank),
  );

  if (flag) return html("input", { type: "checkbox", name });
  if (choices.length === 0)
    return html("input", { type: "text", name, autocomplete: "off", spellcheck: "false" });
  return Object.assign(
    select([["", "default"], ...examples.map((choice): Choice => [choice, choice])]),
    { name },
  );
}

/** As a link has it: undefined for the default. */
export function readControl(control: Control): string | undefined {
  if (control instanceof HTMLInputElement && control.type === "checkbox")
    return control.checked ? "1" : undefined;
  return control.value.trim() || undefined;
}

/** The controls for how a file is read, to go in a `details`. */
export function readingFields(menu: Menu): HTMLElement[] {
  const fields = menu.settings
    .filter(({ reads }) => reads)
    .map((setting) => labelled(titleOf(setting.name), controlFor(setting)));
  return [
    html("summary", {}, "Say how to read this file"),
    html("div", { class: "fields" }, ...fields),
  ];
}

export class Settings {
  /** Each makes one control show the link. */
  private updates: ((link: Link, view: View) => void)[] = [];
  private builtFor: object | undefined;

  constructor(private readonly app: App) {}

  paint(view: View): void {
    if (this.builtFor !== this.app.menu) this.build();
    for (const update of this.updates) update(this.app.link, view);
  }

  private build(): void {
    const settings = [...this.app.menu.settings, NETWORK];
    const first = SHOWN_FIRST.flatMap((name) =>
      settings.filter((setting) => setting.name === name),
    );
    const rest = settings.filter((setting) => !first.includes(setting));
    const fields = (list: Setting[]) => list.flatMap((setting) => this.fieldsOf(setting));
    const more = (title: string, children: Child[]) =>
      html("details", {}, html("summary", {}, title), ...children);

    this.builtFor = this.app.menu;
    this.updates = [];

    const reading = more("Reading this file", fields(rest.filter(({ reads }) => reads)));
    this.updates.push((_, { play }) => setAttributes(reading, { hidden: play?.browses }));
    fill(
      byId("settings-body"),
      this.sourceField(),
      ...fields(first),
      more("Finer points", fields(rest.filter(({ reads }) => !reads))),
      reading,
    );
  }

  /** A labelled control. The engine's refusal of a value shows under it. */
  private field(title: string, help: string, control: Control, change: () => Link): HTMLElement {
    const problem = html("p", { class: "problem", role: "alert" });
    const complain = (message: string) => {
      problem.textContent = message;
      setAttributes(control, { "aria-invalid": message !== "" && "true" });
    };

    control.addEventListener("change", () =>
      this.app.go(change().without("frame", "cell"), { refused: complain }),
    );
    this.updates.push(() => complain(""));
    return html("div", {}, labelled(title, control, help && inWords(help)), problem);
  }

  private sourceField(): HTMLElement {
    const { demos, files } = this.app.menu;
    const control = select([
      ["", "your own browsing"],
      ...demos.map(({ name, title }): Choice => [`demo/${name}`, title]),
      ...files.map((name): Choice => [`file/${name}`, name]),
      ...files
        .filter((name) => /\.har$/i.test(name))
        .map((name): Choice => [`browse/${name}`, `${name}, as a site`]),
    ]);

    control.name = "requests";
    this.updates.push((link) => {
      const field = ["file", "demo"].find((name) => link.get(name) !== undefined);
      control.value =
        field === undefined ? "" : `${link.get("browse") ? "browse" : field}/${link.get(field)}`;
    });
    return this.field("Requests", "", control, () => {
      const [field = "", name = ""] = control.value.split("/");
      return switchTo(
        this.app,
        field === "browse" ? { file: name, browse: "1" } : field ? { [field]: name } : {},
      );
    });
  }

  /** The link's "policy" lists those that race. */
  private policyFields(): HTMLElement[] {
    const choices = this.app.menu.policies.map(
      ({ name, summary }): Choice => [name, `${name}: ${summary}`],
    );
    const [first, rival] = [select(choices), select([["", "nobody"], ...choices])];
    const change = () =>
      this.app.link.with({
        policy: [first.value, rival.value].filter(Boolean).join(),
        lane: undefined,
      });

    first.name = "policy";
    rival.name = "rival";
    this.updates.push((link, view) => {
      const [shown = "", ...others] = (link.get("policy") ?? view.inForce?.policy ?? "").split(",");
      show(first, shown);
      show(rival, others.join());
    });
    return [
      this.field(titleOf("policy"), "", first, change),
      this.field("Race against", "", rival, change),
    ];
  }

  private fieldsOf(setting: Setting): HTMLElement[] {
    const { name, help } = setting;
    if (name === "policy") return this.policyFields();

    const control = controlFor(setting);
    this.updates.push((link, view) => {
      setAttributes(control, {
        placeholder: control instanceof HTMLInputElement && view.inForce?.[name],
      });
      if (control instanceof HTMLSelectElement && control.options[0])
        control.options[0].text = view.inForce?.[name]
          ? `default: ${view.inForce[name]}`
          : "default";
      show(control, link.get(name) ?? "");
    });
    return [
      this.field(titleOf(name), HELP[name] ?? help, control, () =>
        this.app.link.with({ [name]: readControl(control) }),
      ),
    ];
  }
}
