// Edits links. What a link means is for the engine to say (src/web/link.h).

type Field = [name: string, value: string];

const MOVES = ["at", "until"];
const ACTIONS = ["visit", "revisit", "remove", "clear", "do", "type", "tree"];

/** Leaves alone the marks that are common in URLs and safe in a fragment, so links stay legible. */
function encode(text: string): string {
  return new URLSearchParams({ "": text })
    .toString()
    .slice(1)
    .replace(/%(2C|2F|3A)/g, decodeURIComponent);
}

export class Link {
  private readonly fields: Field[];

  /** The text is kept as it came, for the engine to judge. */
  constructor(readonly text = "") {
    this.fields = [...new URLSearchParams(text)];
  }

  private static of(fields: Field[]): Link {
    return new Link(fields.map(([name, value]) => `${encode(name)}=${encode(value)}`).join("&"));
  }

  get(name: string): string | undefined {
    return this.fields.filter((field) => field[0] === name).pop()?.[1];
  }

  without(...names: string[]): Link {
    return Link.of(this.fields.filter(([name]) => !names.includes(name)));
  }

  /** A field that is undefined is taken out. */
  with(changes: Record<string, string | number | undefined>): Link {
    const added = Object.entries(changes).flatMap(([name, value]): Field[] =>
      value === undefined ? [] : [[name, String(value)]],
    );
    return Link.of([...this.without(...Object.keys(changes)).fields, ...added]);
  }

  /** As the page hands it out: between two fields by which the engine can tell that it is whole. */
  sealed(): Link {
    const version: Field = ["v", this.get("v") ?? "1"];
    return Link.of([
      ["begin", "1"],
      version,
      ...this.without("begin", "v", "end").fields,
      ["end", "1"],
    ]);
  }

  /** Adds actions, such as visits, at the present position. */
  acting(name: string, values: string[]): Link {
    return Link.of([
      ...this.without("frame").fields,
      ...values.map((value): Field => [name, value]),
    ]);
  }

  /** A move takes the place of any since the last action. */
  moving(position: number): Link {
    const acted = this.fields.map(([other]) => ACTIONS.includes(other)).lastIndexOf(true);
    const kept = this.fields.filter(([other], i) => i < acted || !MOVES.includes(other));
    return Link.of([...kept, ["at", String(position)]]).without("frame");
  }

  hasActions(): boolean {
    return this.fields.some(([name]) => ACTIONS.includes(name));
  }

  /** Whether several numbers were visited at once, as a textbook's exercise has them. */
  hasReferenceString(): boolean {
    return this.fields.some(
      ([name, value]) => ACTIONS.includes(name) && /^(visit )?(\d+[ ,]+){2}\d/.test(value),
    );
  }

  /** The same settings, before anything was done or looked at. */
  atStart(): Link {
    return this.without(...MOVES, ...ACTIONS, "frame", "node", "cell");
  }

  answer(number: number): string {
    const found = this.fields.filter((field) => isAnswer(field, number)).pop();
    return found?.[1].slice(`${number}:`.length) ?? "";
  }

  withAnswer(number: number, text: string): Link {
    const others = this.fields.filter((field) => !isAnswer(field, number));
    return Link.of(text === "" ? others : [...others, ["answer", `${number}:${text}`]]);
  }
}

function isAnswer([name, value]: Field, number: number): boolean {
  return name === "answer" && value.startsWith(`${number}:`);
}
