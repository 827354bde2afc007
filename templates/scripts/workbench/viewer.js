// The viewer shows a whole page in place of the forms, which stay as they are beneath it.
let onView = null; // the page in the frame: { name, html, downloads }

// The viewer keeps what was sent, so that Forward and a reload show the same problem.
function startView(form, action, body) {
  state.view = { job: jobOf(form), action, problem: problemOf(form), body, place: null, scroll: scrollY };
}

function openView(form, action, { page, sent, values = {}, controls }) {
  for (const [name, value] of Object.entries(values)) sent.fields[name] = [value];
  startView(form, action, sent);
  history.pushState({ fromForm: true }, "", `#${jobOf(form)}/${action}`);
  showViewer();
  showControls(one("#viewer"), controls);
  draw(page);
}

function showViewer() {
  clearErrors();
  one("#bench").hidden = true;
  one("#viewer").hidden = false;
  one("#viewer").dataset.of = state.view.job;
  restore(one("#viewer"));
}

function closeViewer() {
  draw(null);
  one("#viewer").hidden = true;
  one("#bench").hidden = false;
}

async function redraw() {
  const reply = await send(one("#viewer"), state.view.action, { asked: false });
  if (reply) draw(reply.page);
}

// A site has the course's solutions as files, to read before Python is ready.
onClick("[data-ready-made]", ({ readyMade }, form) => {
  const fields = { source: ["bundled"], bundled: [readyMade] };
  setField(form, "bundled", [readyMade]);
  startView(form, "solution", { fields, files: {} });
  history.pushState({ fromForm: true }, "", "#solve/solution");
  route();
});

async function drawReadyMade() {
  const [{ job, body }, before] = [state.view, changes];
  const { source, bundled, ...options } = body.fields;
  const link = job === "solve" && !Object.keys(options).length && one(`[data-ready-made="${CSS.escape(bundled)}"]`);
  const html = link && (await fetched(link.href));
  const name = `${bundled}.${document.documentElement.lang}.html`;
  if (html && !onView && changes === before) draw({ name, html, downloads: [["html", "HTML"]] });
}

function listDownloads({ downloads }) {
  const [list, chosen] = [one("#download"), one("#download").value];
  list.replaceChildren(...downloads.map(([value, label]) => new Option(label, value, false, value === chosen)));
  list.hidden = list.length < 2;
}

function draw(page) {
  if (page) listDownloads(page);
  if (page && onView?.html.startsWith(page.html)) return; // the reader has it already, perhaps as a sealed file
  notePlace();
  for (const old of all("#frame iframe")) {
    URL.revokeObjectURL(old.src);
    old.remove();
  }
  onView = page;
  for (const control of all("[data-viewer=print], .download > *")) control.disabled = !page;
  if (!page) return;
  const src = URL.createObjectURL(new Blob([page.html], { type: "text/html" }));
  const frame = Object.assign(document.createElement("iframe"), { src, title: page.name });
  frame.onload = async () => {
    frame.contentWindow.addEventListener("keydown", printByKey);
    const focused = document.activeElement;
    await frame.contentDocument.fonts.ready;
    if (!frame.isConnected) return;
    goToPlace(frame.contentDocument);
    frame.dataset.ready = "";
    (focused.closest("#settings") ? focused : frame).focus({ preventScroll: true });
  };
  one("#frame").append(frame);
}

// The reader's place is kept by the parts of the page, whose heights differ between languages.
const landmarks = (page) => all("header, h2, h3", page);

function notePlace() {
  const page = one("#frame [data-ready]")?.contentDocument;
  if (!page || !state.view) return;
  const tops = landmarks(page).map((mark) => (mark.offsetParent ? mark.getBoundingClientRect().top : Infinity));
  const nearest = tops.map(Math.abs).indexOf(Math.min(...tops.map(Math.abs)));
  state.view.place = {
    landmarks: tops.length,
    nearest,
    top: page.defaultView.scrollY ? tops[nearest] : null,
    steps: all("article", page).map((article) => (article.matches(".stepping") ? parseInt(one("output", article).value) : 0)),
    folds: all("details", page).map((fold) => fold.open),
  };
}

function goToPlace(page) {
  const [{ place }, marks] = [state.view, landmarks(page)];
  if (place?.landmarks !== marks.length) return; // another kind of page
  all("details", page).forEach((fold, i, folds) => folds.length === place.folds.length && (fold.open = place.folds[i]));
  all("article", page).forEach((article, i) => {
    for (let step = 0; step < place.steps[i]; step++) one(`[data-go=${step ? "next" : "start"}]`, article)?.click();
  });
  const window = page.defaultView;
  const top = place.top === null ? 0 : window.scrollY + marks[place.nearest].getBoundingClientRect().top - place.top;
  window.scrollTo({ top, behavior: "instant" });
}
// A phone may discard a tab in the background without hiding its page first.
for (const type of ["pagehide", "visibilitychange"]) {
  addEventListener(type, () => {
    notePlace();
    store();
  });
}

const viewer = {
  back: () => (history.state?.fromForm ? history.back() : location.replace(`#${state.view.job}`)),
  settings: (button) => (button.ariaExpanded = String(button.ariaExpanded !== "true")),
  print: () => one("#frame iframe").contentWindow.print(),
  save() {
    const download = one("#download").value;
    if (download === "html") save(onView.name, onView.html);
    else act(one("#viewer"), state.view.action, { download: [download] });
  },
};
onClick("[data-viewer]", (data, _, button) => viewer[data.viewer](button));

// The browser's own printing would print the workbench, with the page cut off in its frame.
function printByKey(event) {
  if (!onView || event.key !== "p" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  viewer.print();
}
addEventListener("keydown", printByKey);
