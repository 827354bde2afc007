// Buttons beside the formula, table or figure under the pointer, to take it out of the page.
(() => {
  const words = document.currentScript.dataset;
  const bar = Object.assign(document.createElement("nav"), { className: "taking", hidden: true });

  // The clipboard's newer interface is shut to a page in a frame.
  function copy(forms) {
    const fill = (event) => {
      for (const type in forms) event.clipboardData.setData(type, forms[type]);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    return copied;
  }

  // A cell's decimal, as a spreadsheet takes a number. A label must not become its formula.
  function textOf(cell) {
    const own = cell.cloneNode(true);
    own.querySelectorAll("td math:has(+ small), .badge").forEach((x) => x.remove());
    own.querySelectorAll("msqrt").forEach((x) => x.replaceWith(`√(${x.textContent})`));
    own.querySelectorAll("small, .id + *").forEach((x) => x.before(" "));
    const text = own.textContent.replace(/\s+/g, " ").trim();
    if (cell.matches(":is(.number, .numbers td):not(.word)")) return text.replace(/^[≈≒]/, "").replace("−", "-");
    return text.replace(/^[=+\-@"]/, "'$&");
  }

  function copyTable(table) {
    const plain = document.createElement("table");
    const covered = []; // for each column, the rows that a cell above still takes
    for (const row of table.rows) {
      const line = plain.insertRow();
      for (const cell of row.cells) {
        while (covered[line.cells.length] > row.rowIndex) line.insertCell();
        for (let i = 0; i < cell.colSpan; i++) {
          covered[line.cells.length] = row.rowIndex + cell.rowSpan;
          line.insertCell().textContent = i ? "" : textOf(cell);
        }
      }
    }
    const lines = [...plain.rows].map((row) => [...row.cells].map((x) => x.textContent).join("\t"));
    return copy({ "text/plain": lines.join("\n"), "text/html": plain.outerHTML });
  }

  // The figure, with the page's styles for it written into each element.
  function standalone(figure) {
    const properties = `fill fill-opacity stroke stroke-width stroke-dasharray paint-order font-family
      font-size dominant-baseline shape-rendering`.split(/\s+/);
    const all = (svg) => [svg, ...svg.querySelectorAll("*")];
    const own = figure.cloneNode(true), originals = all(figure);
    all(own).forEach((element, i) => {
      const style = getComputedStyle(originals[i]);
      element.removeAttribute("style");
      for (const name of properties) element.setAttribute(name, style.getPropertyValue(name));
    });
    const { width, height } = figure.viewBox.baseVal;
    own.setAttribute("width", width);
    own.setAttribute("height", height);
    return `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(own))}`;
  }

  function save(figure, suffix, href) {
    const download = `${figure.getAttribute("aria-label")}.${suffix}`;
    Object.assign(document.createElement("a"), { href, download }).click();
  }

  async function savePng(figure) {
    const image = Object.assign(new Image(), { src: standalone(figure) });
    await image.decode();
    const zoom = Math.min(Math.max(3, 900 / image.width), 8000 / Math.max(image.width, image.height));
    const size = { width: image.width * zoom, height: image.height * zoom };
    const canvas = Object.assign(document.createElement("canvas"), size);
    const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "white" });
    pen.fillRect(0, 0, size.width, size.height);
    pen.drawImage(image, 0, 0, size.width, size.height);
    save(figure, "png", canvas.toDataURL());
  }

  function button(label, act) {
    const made = Object.assign(document.createElement("button"), { type: "button", textContent: label });
    made.addEventListener("click", () => {
      if (act() === true) made.textContent = words.copied;
    });
    return made;
  }

  function offer(target) {
    const figure = target.closest("svg"), table = target.closest("table");
    const piece = target.closest("math") ?? target.closest(".equation, .name")?.querySelector("math");
    const buttons = [
      piece && button(words.formula, () => copy({ "text/plain": latexOf(piece, JSON.parse(words.symbols)) })),
      table && button(words.table, () => copyTable(table)),
      figure && button(words.svg, () => save(figure, "svg", standalone(figure))),
      figure && button(words.png, () => savePng(figure)),
    ];
    const subject = piece?.closest(".equation") ?? piece ?? figure ?? table;
    bar.hidden = !subject;
    if (!subject) return;
    bar.replaceChildren(...buttons.filter(Boolean));
    document.body.append(bar);
    const { left, top } = subject.getBoundingClientRect();
    const last = document.documentElement.clientWidth - bar.offsetWidth;
    bar.style.left = `${scrollX + Math.max(0, Math.min(left, last))}px`;
    bar.style.top = `${scrollY + Math.max(0, top - bar.offsetHeight)}px`;
  }

  // The pointer must rest first: then the buttons do not flicker, and there is time to reach them.
  let waiting;
  for (const [type, delay] of [["pointerover", 500], ["click", 0]]) {
    document.addEventListener(type, ({ target }) => {
      clearTimeout(waiting);
      if (target.closest && !bar.contains(target)) waiting = setTimeout(offer, delay, target);
    });
  }
})();
