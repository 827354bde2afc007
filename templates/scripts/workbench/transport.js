// All that knows how `respond` is reached: here over HTTP (see tracer/workbench/app.py).
const LONG = 2000; // ms for which overtaken work is left to run

// Gives the reply. Aborting `signal` hangs up, which stops the work.
async function request(job, action, body, { signal, onStart, onProgress } = {}) {
  onStart?.();
  try {
    const response = await fetch(`/${job}/${action}?lang=${document.documentElement.lang}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal,
    });
    // Long work sends a line of progress at every beat. The reply is the last line.
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let text = "";
    for (let chunk; !(chunk = await reader.read()).done; ) {
      text += chunk.value;
      for (let line; chunk.value.includes("\n") && (line = /^\{"progress".*\n/.exec(text)); ) {
        onProgress?.(...JSON.parse(line[0]).progress);
        text = text.slice(line[0].length);
      }
    }
    return JSON.parse(text);
  } catch {
    return { failure: signal?.aborted ? words().cancelled : words().gone };
  }
}
