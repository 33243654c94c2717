// Saves a homework page's answers as the text that `splaycache homework mark` reads.
{
  const form = /** @type {HTMLFormElement} */ (document.querySelector("form"));
  const inputs = [...form.querySelectorAll("input")];
  /** @param {string} selector */
  const texts = (selector) =>
    [...document.querySelectorAll(selector)].map((element) => element.textContent);
  const heading = texts("header > *");

  // The browser keeps the answers between sittings, where it is allowed to.
  try {
    const key = heading.join();
    const kept = JSON.parse(localStorage.getItem(key) ?? "[]");
    for (const [i, input] of inputs.entries()) input.value = kept[i] ?? "";
    form.addEventListener("input", () =>
      localStorage.setItem(key, JSON.stringify(inputs.map(({ value }) => value))),
    );
  } catch {}

  for (const [i, input] of inputs.entries()) {
    input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      (inputs[i + 1] ?? form.querySelector("button"))?.focus();
    });
  }

  form.addEventListener("submit", (event) => {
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
    form
      .querySelector("[role=status]")
      ?.replaceChildren(
        `Saved as ${link.download}, with ${inputs.length - blank} of ${inputs.length} answered. Hand in that file.`,
      );
  });
}
