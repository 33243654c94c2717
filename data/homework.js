// Saves a homework page's answers as the text that `splaycache homework mark` reads.
function startSheet() {
  const form = /** @type {HTMLFormElement} */ (document.querySelector("form"));
  const inputs = [...form.querySelectorAll("input")];
  /** @param {string} selector */
  const texts = (selector) =>
    [...document.querySelectorAll(selector)].map((element) => element.textContent);
  const heading = texts("header > *");
  const status = /** @type {HTMLElement} */ (form.querySelector("[role=status]"));
  const warning = /** @type {HTMLElement} */ (form.querySelector("[role=alert]"));
  const storageKey = texts("header > :not(.typed)").join();

  /** The answers in the file that was last saved from this tab, and what was said of it.
   * @type {{ answers: string, message: string } | undefined} */
  let saved;
  const answersNow = () => JSON.stringify(inputs.map(({ value }) => value.trim()));

  function showWhetherSaved() {
    if (saved === undefined) return;
    status.textContent =
      saved.answers === answersNow()
        ? saved.message
        : "Your answers have changed. Save them again, and hand in the new file.";
  }

  /** Whether the browser has refused to keep an answer that is in this tab. */
  let refused = false;

  /** Calls `use` with the answers that the browser keeps between sittings, which all tabs share.
   * @param {(kept: string[]) => void} use */
  function withKept(use) {
    try {
      use(JSON.parse(localStorage.getItem(storageKey) ?? "[]"));
    } catch {
      refused = true;
      warning.textContent =
        "This browser does not keep your answers. Save them before you close or reload the page.";
    }
  }

  function showKept() {
    if (refused) return;
    withKept((kept) => {
      for (const [i, input] of inputs.entries()) input.value = kept[i] ?? input.value;
    });
    showWhetherSaved();
  }

  /** Stores one answer only, since another tab may have newer ones for the other questions.
   * @param {number} index
   * @param {string} answer */
  function keep(index, answer) {
    withKept((kept) => {
      kept[index] = answer;
      localStorage.setItem(storageKey, JSON.stringify(kept));
    });
    showWhetherSaved();
  }

  showKept();
  for (const event of ["storage", "focus", "pageshow"]) addEventListener(event, showKept);
  addEventListener("beforeunload", (event) => {
    if (refused && saved?.answers !== answersNow()) event.preventDefault();
  });

  for (const [i, input] of inputs.entries()) {
    input.addEventListener("input", () => keep(i, input.value));
    input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      (inputs[i + 1] ?? form.querySelector("button"))?.focus();
    });
  }

  form.addEventListener("submit", (event) => {
    showKept();
    const prompts = texts("label > span");
    const answers = inputs.map(
      ({ value }, i) => `${i + 1}. ${prompts[i]}: ${value.trim() || "________"}`,
    );
    const blank = inputs.filter(({ value }) => value.trim() === "").length;
    const now = new Date(Date.now() - 60_000 * new Date().getTimezoneOffset());
    const time = now.toISOString().slice(0, 16).replace("T", " ");
    const text = [...heading, `Saved: ${time}`, "", "Answers", ...answers, ""].join("\n");
    const link = document.createElement("a");

    event.preventDefault();
    link.href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
    link.download = form.getAttribute("data-file") ?? "";
    link.click();
    saved = {
      answers: answersNow(),
      message: `Saved as ${link.download}, with ${inputs.length - blank} of ${inputs.length} answered. Hand in that file.`,
    };
    showWhetherSaved();
  });
}

/** As slot_of() in src/homework/page.c, for the ID as sc_student_fold_id() spells it.
 * @param {string} id
 * @param {{ salt: number, count: number }} slots */
function slotOf(id, { salt, count }) {
  const bare = id.normalize("NFC").replace(/^#(?=.)|(?<=^#?\d+)\.0+$/g, "");
  const folded = [...bare].map((c) => (c === "ı" ? c : c.toUpperCase().toLowerCase())).join("");
  let hash = salt;

  for (const byte of new TextEncoder().encode(folded)) {
    hash = Math.imul(hash ^ byte, 16777619);
    hash ^= hash >>> 15;
  }
  return (hash >>> 0) % count;
}

/** On the page for a whole class, an ID opens its own sheet.
 * @param {HTMLFormElement} entry */
function startClass(entry) {
  /** @type {{ salt: number, count: number, slots: Record<number, number>, sheets: number[][] }} */
  const all = JSON.parse(document.getElementById("class")?.textContent ?? "");
  const lines = (document.getElementById("lines")?.textContent ?? "").split("\n");
  const input = /** @type {HTMLInputElement} */ (entry.querySelector("input"));
  const status = /** @type {HTMLElement} */ (entry.querySelector("[role=status]"));

  entry.addEventListener("submit", (event) => {
    const id = input.value.trim();
    const sheet = all.sheets[all.slots[slotOf(id, all)] ?? -1];

    event.preventDefault();
    if (sheet === undefined) {
      status.textContent = `There is no sheet for ${id}. Check it, try your email address, or ask your teacher.`;
      return;
    }

    const [code = "", ...html] = sheet.map((number) => lines[number]);
    const paragraph = (textContent = "", className = "") =>
      Object.assign(document.createElement("p"), { textContent, className });

    document.querySelector("header")?.append(paragraph(code), paragraph(`ID: ${id}`, "typed"));
    entry.outerHTML = html.join("\n");
    startSheet();
    document.querySelector("input")?.focus({ preventScroll: true });
  });
}

const entry = document.querySelector(".entry");
if (entry instanceof HTMLFormElement) startClass(entry);
else startSheet();
