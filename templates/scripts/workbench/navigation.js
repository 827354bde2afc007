// The address names a job, and the action that is on view. Going back keeps the language.
const address = () => location.hash.slice(1).split("/");
const pageIn = (lang) => one(`[data-lang=${lang}]`).href;
const shownForm = () => (one("#viewer").hidden ? one("[data-job]:not([hidden])") : one("#viewer"));

function route() {
  const [job, action, ...link] = address();
  const [form, wasViewing] = [jobForm(job) ?? one("[data-job]"), !one("#viewer").hidden];
  history.replaceState(history.state, "", pageIn(document.documentElement.lang) + location.hash);
  changes += 1; // whatever is under way was for another screen
  edits += 1;
  stopOvertaken();
  clearErrors();
  forgetLinks();
  for (const other of all("[data-job]")) other.hidden = other !== form;
  for (const link of all(".jobs a")) link.ariaCurrent = String(link.hash === `#${form.dataset.job}`);
  lendPaste(form);
  restore(form);
  if (action && state.view?.job === job && state.view.action === action) {
    showViewer();
    drawReadyMade();
    return refresh(one("#viewer"));
  }
  closeViewer();
  if (action === "link") return followLink(form, link.join("/"));
  if (action) history.replaceState(null, "", `#${form.dataset.job}`); // this tab never showed it
  refresh(form);
  if (!wasViewing) return;
  scrollTo(0, state.view.scroll);
  one(`[data-action="${state.view.action}"]`, form)?.focus({ preventScroll: true });
}

// The whole page in a language. One of another release needs its own scripts, and so a reload.
async function firstPage(lang) {
  const html = await fetched(pageIn(lang));
  const page = html && new DOMParser().parseFromString(html, "text/html");
  if (!page || one("#words", page)?.dataset.release === words().release) return page;
  history.replaceState(history.state, "", pageIn(lang) + location.hash);
  location.reload();
  return new Promise(() => {});
}

// Put the page in another language in this one's place. Its parts keep their height until they are
// drawn again, so that the window stays where it was.
async function translate(lang) {
  const page = await firstPage(lang);
  if (!page) return reveal(complain(fieldOf(shownForm(), "source"), words().gone));
  const [top, folds] = [scrollY, "form details:not([data-part] *)"];
  const copy = (selector, take) => all(selector, page).forEach((element, i) => take(element, all(selector)[i]));
  copy(folds, (fold, old) => (fold.open = old.open));
  copy("[data-viewer=settings]", (button, old) => button.setAttribute("aria-expanded", old.ariaExpanded));
  copy("[data-option], [data-job], #bench, #viewer, #working", (element, old) => (element.hidden = old.hidden));
  copy("[data-part]", (part, old) => (part.innerHTML = old.innerHTML));
  draw(null);
  one("noscript", page).remove();
  for (const name of ["title", "style", "main"]) one(name).replaceWith(one(name, page));
  document.documentElement.lang = lang;
  one(`[data-lang=${lang}]`).focus({ preventScroll: true });
  route();
  scrollTo(0, top);
}
let translating = Promise.resolve(); // not in the queue, which may be waiting for Python
onClick("[data-lang]", ({ lang }) => (translating = translating.then(() => translate(lang)).catch(reportError)));

for (const form of all("[data-job]")) showControls(form, JSON.parse(form.dataset.blank));
showControls(one("#viewer"), JSON.parse(jobForm("solve").dataset.blank));
history.scrollRestoration = "manual";
addEventListener("popstate", route);
route();
