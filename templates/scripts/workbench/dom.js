// The scripts in this folder are one module, in the order that workbench.html gives. They send forms
// to `respond` and show its replies (see tracer/workbench/replies.py), and compute nothing.
const one = (selector, root = document) => root.querySelector(selector);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const words = () => one("#words").dataset;
const named = (form, name) => all(`[name="${CSS.escape(name)}"]`, form);
const fieldOf = (form, name) => one(`[data-field="${CSS.escape(name)}"]`, form);
const jobForm = (job) => all("[data-job]").find((form) => form.dataset.job === job);

// Safari ends the composition before it reports the Enter that confirmed it, with this code.
const isComposing = (event) => event.isComposing || event.keyCode === 229;

// Listeners are on the document, because a change of language replaces all that is in it.
const on = (type, selector, handler) =>
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handler(target, event, target.closest("form"));
  });
const onClick = (selector, handler) =>
  on("click", selector, (target, event, form) => {
    event.preventDefault();
    handler(target.dataset, form, target);
  });

// Without a total, the bar only shows that something goes on.
const setBar = (bar, done, total) => (total ? (bar.value = done / total) : bar.removeAttribute("value"));

// A page of our own, or null if it cannot be had.
const fetched = (url) =>
  fetch(url, { cache: "no-cache" })
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);

function save(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
const saveFile = ({ name, data }) => save(name, Uint8Array.from(atob(data), (c) => c.charCodeAt(0)));

// One host may have several courses, each in a folder of its own.
const storageKey = (name) => name + location.pathname.replace(/\/[^/]*$/, "");
