// The tutor's dialog: it sends a move, shows the screen and stores two texts (see tracer/workbench/tutor.py).
{
  const SMALLEST_TABLE = 0.75; // a wider one scrolls
  const dialog = () => one("#tutor");
  const entry = () => one("#tutor-entry");
  const isTouch = () => matchMedia("(pointer: coarse)").matches;
  const unstored = {}; // what the browser would not keep lasts as long as the page
  let isBusy = false;
  let openings = 0; // a reply to an earlier one is dropped

  function stored(name) {
    try {
      return unstored[name] ?? localStorage.getItem(storageKey(`tutor-${name}`)) ?? "";
    } catch {
      return "";
    }
  }

  function keep(name, text) {
    try {
      localStorage.setItem(storageKey(`tutor-${name}`), text);
      delete unstored[name];
    } catch {
      unstored[name] = text;
      if (name === "record") one("#tutor-fault").textContent = one("#tutor-fault").dataset.unstored;
    }
  }

  // Gives whether it worked. One at a time, since each move follows from the last reply.
  async function tell(action, extra = {}, files = {}) {
    if (isBusy) return false;
    dialog().ariaBusy = isBusy = true;
    const opening = openings;
    const body = contents(jobForm("practise"));
    const texts = { sitting: stored("sitting"), record: stored("record"), ...extra };
    for (const [name, text] of Object.entries(texts)) body.fields[name] = [text];
    const reply = await request("practise", `tutor-${action}`, { ...body, files: { ...body.files, ...files } });
    if (opening !== openings) return true;
    dialog().ariaBusy = isBusy = false;
    one("#tutor-fault").innerHTML = reply.error?.html ?? "";
    if (reply.failure) one("#tutor-fault").textContent = reply.failure;
    for (const name of ["sitting", "record"]) if (name in reply) keep(name, reply[name]);
    if (reply.file) saveFile(reply.file);
    if (reply.html) show(reply.html);
    return !reply.error && !reply.failure;
  }

  function show(html) {
    const before = one(".board:has(+ .help)", dialog());
    const [left, top] = [before?.scrollLeft ?? 0, before?.scrollTop ?? 0];
    one("#tutor-screen").innerHTML = html;
    const [board, help] = [one(".board", dialog()), one(".help", dialog())];
    for (const table of all(".tables table", board)) {
      const room = table.closest(".pieces").clientWidth / table.offsetWidth;
      if (room < 1) table.style.fontSize = `${Math.max(room, SMALLEST_TABLE) * 0.9}rem`;
    }
    if (help) {
      board.scrollTo(left, top);
      // If not all of these fit, the later ones win.
      for (const mark of [".chosen", "[data-move]", ".asked", ".used"]) one(mark, board)?.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
    // A hint that was just asked for is the last; after a wrong answer, the verdict matters.
    const news = help && one(help.dataset.news, help);
    const rungs = one(".rungs", dialog());
    if (rungs) rungs.scrollTop = rungs.lastElementChild.offsetTop;
    one("#tutor-said").innerHTML = [news, one("#tutor-asked")].map((own) => own?.innerHTML ?? "").join(" ");
    const next = one("#tutor-screen .asks") ? entry() : one("[data-move^=answer], .task button", dialog());
    next?.focus({ preventScroll: true });
  }

  function open() {
    if (dialog().open) return;
    openings += 1;
    isBusy = false;
    one("#tutor-screen").replaceChildren();
    entry().value = "";
    entry().inputMode = isTouch() ? "none" : "text"; // a phone's own keyboard would hide the matrix
    dialog().showModal();
  }

  const actions = {
    close: () => dialog().close(),
    start({ topic = "", exam = "", fields }) {
      if (fields) choose(jobForm("practise"), Object.fromEntries(JSON.parse(fields)));
      open();
      tell("start", { topic, exam });
    },
    async answer() {
      const text = entry().value;
      if (isBusy || !text.trim()) return;
      entry().value = "";
      if (!(await tell("move", { move: `answer ${text}` }))) entry().value ||= text;
    },
    record() {
      open();
      tell("record");
    },
    export: () => tell("export"),
    clear: () => tell("clear"),
    pick: () => one("#tutor-copy").click(),
  };

  function press(key) {
    const { selectionStart: start, selectionEnd: end } = entry();
    entry().setRangeText(key, key || start < end ? start : Math.max(start - 1, 0), end, "end");
    entry().focus({ preventScroll: true });
  }

  onClick("[data-tutor]", (data) => actions[data.tutor](data));
  onClick("#tutor [data-move]", ({ move }) => {
    if (move !== "hint") entry().value = ""; // it was meant for the task that is being left
    tell("move", { move });
  });
  onClick("#tutor [data-key]", ({ key }) => press(key));
  on("keydown", "#tutor-entry", (_, event) => {
    if (event.key !== "Enter" || isComposing(event)) return;
    event.preventDefault();
    actions.answer();
  });
  on("change", "#tutor-copy", async (picker) => {
    const [file] = picker.files;
    if (!file) return;
    try {
      const data = await base64(file.slice(0, one("[data-tutor=pick]").dataset.enough));
      await tell("read", {}, { copy: [{ name: file.name, data }] });
    } catch {
      one("#tutor-fault").textContent = one("#tutor-fault").dataset.unreadable;
    }
    picker.value = "";
  });
}
