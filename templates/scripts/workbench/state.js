// All that the page remembers, as one plain record. The tab's own storage has a copy, for a reload.
//   jobs  for each job: `fields` { name: [text] }; `byProblem`, the fields that each problem keeps
//         for itself; `files` { name: [{ name, size, data }] }; and whether its answer `isMarked`
//   view  the page last shown: its `job`, `action` and `problem`, the `body` that was sent for it,
//         and the reader's `place` in it
const STORED = storageKey("workbench-2");
const state = { jobs: {}, view: null };
try {
  Object.assign(state, JSON.parse(sessionStorage.getItem(STORED)));
} catch {} // storage is switched off

function store() {
  const withoutFiles = (key, value) => (key === "files" ? {} : value);
  for (const replacer of [null, withoutFiles]) {
    try {
      return sessionStorage.setItem(STORED, JSON.stringify(state, replacer));
    } catch {} // over its quota
  }
}

const isViewer = (form) => form.id === "viewer";
const jobOf = (form) => (isViewer(form) ? state.view.job : form.dataset.job);

function kept(form) {
  const first = (name) => all(`[name=${name}]:is(select, :checked)`, form).map((control) => control.value);
  return (state.jobs[jobOf(form)] ??= {
    fields: { source: first("source"), bundled: first("bundled") },
    byProblem: {},
    files: {},
    isMarked: false,
  });
}

// A job with nothing pasted starts from what another has, so that nobody types a table twice.
function lendPaste(form) {
  const lender = Object.values(state.jobs).find((job) => job.fields.paste?.[0]);
  if (lender && !kept(form).fields.paste) kept(form).fields.paste = lender.fields.paste;
}

function problemOf(form) {
  if (isViewer(form)) return state.view.problem;
  const { fields, files } = kept(form);
  const [source] = fields.source;
  return [source, { bundled: fields.bundled, file: files.file?.map((file) => file.name) }[source]].join(" ");
}

const ownFields = (form) => (kept(form).byProblem[problemOf(form)] ??= {});
const fieldsOf = (form) => (isViewer(form) ? state.view.body.fields : { ...kept(form).fields, ...ownFields(form) });

// A change beside the result is a change to the form too.
function setField(form, name, values) {
  const isOwn = named(form, name)[0]?.closest("[data-of-problem]");
  (isOwn ? ownFields(form) : kept(form).fields)[name] = values;
  if (isViewer(form)) state.view.body.fields[name] = values;
}

// What is sent: the form as it stands, without the tabs that are not chosen.
function contents(form) {
  if (isViewer(form)) return state.view.body;
  const fields = {};
  for (const [name, value] of new FormData(form)) if (typeof value === "string") (fields[name] ??= []).push(value);
  const pickers = all("[type=file]:enabled", form);
  return { fields, files: Object.fromEntries(pickers.map(({ name }) => [name, [...(kept(form).files[name] ?? [])]])) };
}
