// Links to a problem. Python writes and reads them (see tracer/workbench/links.py).
function showLink(form) {
  const box = one("[data-fragment]", form);
  box.value = new URL(box.dataset.fragment, location);
  box.select();
}

const forgetLinks = () => all("[data-part=link]").forEach((part) => part.replaceChildren());

// The clipboard's newer interface is shut to a page that came without HTTPS.
onClick("[data-copy]", ({ copy }, form, button) => {
  showLink(form);
  if (document.execCommand("copy")) button.textContent = copy;
});

// Until the link has been read the form is put away, since all that was typed there would be replaced.
function followLink(form, link) {
  form.classList.add("linking");
  const asked = location.hash;
  enqueue(async () => {
    const { linked, error, failure } = await request(form.dataset.job, "follow", { fields: { link: [link] } });
    form.classList.remove("linking");
    if (location.hash !== asked || !form.isConnected) return;
    history.replaceState(null, "", `#${form.dataset.job}`);
    if (!linked) return error ? showError(form, error, true) : reveal(complain(fieldOf(form, "source"), failure));
    if (linked.files.file.length) kept(form).files.file = linked.files.file.map((file) => ({ ...file, size: atob(file.data).length }));
    const [source] = linked.fields.source;
    const options = all("[data-option]", form).map((field) => field.dataset.field);
    for (const name of ["source", source, ...options]) setField(form, name, linked.fields[name] ?? []);
    changed(form);
    flush();
    enqueue(() => one("#error") || one(".preview", form)?.scrollIntoView());
  });
}
