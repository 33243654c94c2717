// Saves a homework page's answers as the text that `splaycache homework mark` reads.
{
  const form = /** @type {HTMLFormElement} */ (document.querySelector("form"));
  const inputs = [...form.querySelectorAll("input")];
  /** @param {string} selector */
  const texts = (selector) =>
    [...document.querySelectorAll(selector)].map((element) => element.textContent);
  const heading = texts("header > *");
  const status = /** @type {HTMLElement} */ (form.querySelector("[role=status]"));
  const warning = /** @type {HTMLElement} */ (form.querySelector("[role=alert]"));
  const storageKey = heading.join();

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
    const text = [...heading, "", ...texts("h2"), ...answers, ""].join("\n");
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
