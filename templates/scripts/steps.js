// Steps through a solution, and ties each cophenetic cell to its merge. It only hides and marks.
for (const article of document.querySelectorAll("article:has(.stepper)")) {
  const all = (selector) => [...article.querySelectorAll(selector)];
  const steps = all(".step");
  const button = (name) => article.querySelector(`[data-go=${name}]`);
  let shown = null; // how many steps are visible, or null for the whole page

  function show(count) {
    const target = steps[(count ?? shown) - 1];
    shown = count > steps.length ? null : count;
    article.classList.toggle("stepping", shown !== null);
    steps.forEach((step, i) => step.classList.toggle("withheld", shown !== null && i >= shown));
    all(".later").forEach((part) => part.classList.toggle("withheld", shown !== null));
    article.querySelector(".stepper output").value = `${shown} / ${steps.length}`;
    button("back").disabled = shown === 1;
    (target ?? article.querySelector(".results")).scrollIntoView();
    button(shown === null ? "start" : "next").focus({ preventScroll: true });
  }

  const moves = {
    start: () => show(1),
    back: () => show(Math.max(1, shown - 1)),
    next: () => show(shown + 1),
    all: () => show(null),
  };
  for (const name in moves) button(name).addEventListener("click", moves[name]);
  document.addEventListener("keydown", (event) => {
    const move = moves[{ ArrowLeft: "back", ArrowRight: "next", Escape: "all" }[event.key]];
    if (move && shown !== null && !event.altKey && !event.metaKey) move();
  });
  article.querySelector(".stepper").hidden = false;

  const point = (merge) =>
    all(".results [data-merge]").forEach((x) => x.classList.toggle("pointed", x.dataset.merge === merge));
  for (const cell of all(".cophenetic [data-merge]")) {
    cell.tabIndex = 0;
    for (const type of ["mouseenter", "focus"]) cell.addEventListener(type, () => point(cell.dataset.merge));
    for (const type of ["mouseleave", "blur"]) cell.addEventListener(type, () => point(null));
  }
}
