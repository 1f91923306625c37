/* Runs handrec's entry point under Pyodide, away from the page. The first message says where Pyodide is. */
async function archive() {
  const response = await fetch("handrec.zip");
  if (!response.ok) throw new Error(`handrec.zip: ${response.status}`);
  return response.arrayBuffer();
}

// A browser streams WebAssembly only under its own media type, which an older web host does not know.
const stream = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (source, imports) => {
  const response = await source;
  if (response.headers.get("Content-Type") === "application/wasm") return stream(response, imports);
  return WebAssembly.instantiate(await response.arrayBuffer(), imports);
};

async function python(indexURL, suffix) {
  const [loader, core] = await Promise.all(["pyodide", "pyodide.asm"].map((name) => import(indexURL + name + suffix)));
  return loader.loadPyodide({ indexURL, createPyodideModule: core.default });
}

async function start({ indexURL, suffix }) {
  const [pyodide, packed] = await Promise.all([python(indexURL, suffix), archive()]);
  pyodide.unpackArchive(packed, "zip");
  const entry = pyodide.pyimport("handrec.studio.entry");
  entry.warm_up();
  return entry.answer;
}

let answer;
onmessage = async ({ data }) => {
  try {
    if (answer) return postMessage({ reply: answer(data) });
    answer = await start(data);
    postMessage({});
  } catch (fault) {
    postMessage({ fault: String(fault) });
  }
};
