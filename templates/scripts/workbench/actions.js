// Sends a form and shows the reply: one request at a time, in order.
let queue = Promise.resolve();
let waiting = 0;
let running = null; // the request under way: { controller, began, isRedrawing }
let changes = 0; // to a problem or its options
let edits = 0; // those, and changes to an answer

function enqueue(task) {
  const show = (change) => (one("#working").hidden = !(waiting += change));
  show(+1);
  queue = queue.then(task).catch(reportError).finally(() => show(-1));
}

const showProgress = (done, total) => setBar(one("#working progress"), done, total);

const cancel = () => running?.controller.abort();
const stopOvertaken = () => running?.isRedrawing && performance.now() - running.began > LONG && cancel();
onClick("[data-cancel]", cancel);

// A part that has not changed stays as it is. In one that has, the focus goes to the same place.
function showPart(part, html) {
  if (part.shown === html && part.hasChildNodes()) return;
  const focused = part.contains(document.activeElement) && document.activeElement;
  const [typed, scrolled] = [all("[data-ahead]", part), one(".excerpt", part)];
  const [left, top] = [scrolled?.scrollLeft, scrolled?.scrollTop];
  const successor = (old) => one(`[data-place="${old.dataset.place}"]`, part);
  part.innerHTML = (part.shown = html).trim();
  if (scrolled) one(".excerpt", part)?.scrollTo(left, top);
  for (const cell of typed.filter(successor)) {
    successor(cell).value = cell.value;
    successor(cell).toggleAttribute("data-ahead");
  }
  if (!focused) return;
  successor(focused)?.focus({ preventScroll: true });
  if (focused.matches("input")) successor(focused)?.setSelectionRange(focused.selectionStart, focused.selectionEnd);
}

// Unless `asked`, the user is still typing. `quiet` leaves the error that is on show. A reply to a
// form that has changed since, or has been left, is dropped: it would pass for one to this form.
async function send(form, action, { asked = true, quiet = false, extra = {} } = {}) {
  const { fields, files } = contents(form);
  const sent = { fields: { ...fields, ...extra }, files };
  const count = () => (action === "read" ? changes : edits);
  const [before, controller] = [count(), new AbortController()];
  running = { controller, began: Infinity, isRedrawing: !extra.download && (!asked || isViewer(form)) };
  showProgress(0, 0);
  const onStart = () => (running.began = performance.now());
  const reply = await request(jobOf(form), action, sent, { signal: controller.signal, onStart, onProgress: showProgress });
  running = null;
  if (reply.file) saveFile(reply.file);
  if (count() !== before || form.closest("[hidden]") || !form.isConnected) return null;

  const failed = reply.error ?? reply.failure;
  if (!quiet) clearErrors();
  if (!quiet && !failed) refold(form);
  for (const part of all("[data-part]", form)) {
    const html = reply.parts?.[part.dataset.part];
    const isStale = failed && !asked && (part.dataset.part === "marks") === (action === "mark");
    if (html !== undefined || isStale) showPart(part, html ?? "");
  }
  for (const [name, value] of Object.entries(reply.values ?? {})) {
    const [control] = named(form, name); // which the user may be about to type in
    if (control && (asked || control !== document.activeElement)) setField(form, name, [value]);
  }
  if (reply.controls) showControls(form, reply.controls);
  if (action === "read") settleCells(form);
  restore(form);
  if (reply.parts?.link) showLink(form);
  if (reply.marks) showMarks(form, reply.marks, asked);
  if (reply.error && !quiet) showError(form, reply.error, asked);
  if (reply.failure && !quiet) {
    const error = complain(one(`[data-action="${action}"]`, form)?.parentNode ?? fieldOf(form, "source"), reply.failure);
    if (asked) reveal(error);
  }
  return { ...reply, sent };
}

// Show how the form is read, or redraw the page beside it, once typing has paused.
let pending = null;
let reading = 0;
const isBeingRead = () => Boolean(pending) || reading > 0;

function refresh(form, pause = 0) {
  clearTimeout(pending?.timer);
  pending = { form, timer: setTimeout(flush, pause) };
}

function flush() {
  if (!pending) return;
  const [{ form, timer }, before] = [pending, changes];
  clearTimeout(timer);
  pending = null;
  reading += 1;
  enqueue(async () => {
    try {
      if (changes === before && !form.closest("[hidden]")) await (isViewer(form) ? redraw() : read(form));
    } finally {
      reading -= 1;
    }
  });
}

async function read(form) {
  const reply = await send(form, "read", { asked: false });
  if (!reply) return;
  const quiet = Boolean(reply.error ?? reply.failure);
  if (kept(form).files.answers) await send(form, "mark", { asked: false, quiet });
  if (kept(form).isMarked && !quiet) await send(form, "check", { asked: false });
}

function changed(form, pause = 0) {
  changes += 1;
  stopOvertaken();
  answerChanged(form);
  forgetLinks();
  restore(form);
  refresh(form, pause);
}

const asking = new Set(); // so that a double click asks once
function act(form, action, extra) {
  flush();
  const key = `${action} ${edits}`;
  if (asking.has(key)) return;
  asking.add(key);
  enqueue(async () => {
    const reply = form.closest("[hidden]") ? null : await send(form, action, { extra });
    asking.delete(key);
    if (reply?.page) openView(form, action, reply);
  });
}
onClick("[data-action]", ({ action }, form) => act(form, action));
