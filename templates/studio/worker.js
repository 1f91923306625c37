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

/**
 * What was compiled on an earlier visit. This script's address holds a digest of handrec, and Pyodide's holds its
 * version, so nothing outlives an update of either. A browser that keeps nothing is only slower.
 */
async function shelfFor(indexURL) {
  const cache = await self.caches?.open(`handrec:${new URL("..", location.href).pathname}`).catch(() => null);
  const address = (name) => new URL(`${name}?${encodeURIComponent(indexURL)}`, location.href).href;
  const drop = async (unwanted) => Promise.all(((await cache?.keys()) ?? []).filter(unwanted).map((key) => cache.delete(key)));
  await drop(({ url }) => ![address("library"), address("compiled")].includes(url)).catch(() => {});
  return {
    get: (name) => cache?.match(address(name)).then((found) => found?.blob()).catch(() => null),
    async put(name, bytes) {
      await cache?.put(address(name), new Response(bytes.toJs())).catch(() => {});
      bytes.destroy();
    },
    clear: () => drop(() => true).catch(() => {}),
  };
}

async function python(indexURL, suffix, library) {
  const [loader, core] = await Promise.all(["pyodide", "pyodide.asm"].map((name) => import(indexURL + name + suffix)));
  return loader.loadPyodide({ indexURL, createPyodideModule: core.default, ...(library && { stdLibURL: URL.createObjectURL(library) }) });
}

let [answer, chore, patience, idle] = [];

function choresAfter(wait) {
  clearTimeout(idle);
  idle = setTimeout(() => chore() && choresAfter(0), wait);
}

async function start({ indexURL, suffix }, mayRetry = true) {
  const shelf = await shelfFor(indexURL);
  const [library, earlier] = await Promise.all(["library", "compiled"].map(shelf.get));
  try {
    const [pyodide, packed] = await Promise.all([python(indexURL, suffix, library), archive()]);
    pyodide.unpackArchive(packed, "zip");
    if (earlier) pyodide.unpackArchive(await earlier.arrayBuffer(), "zip");
    const compiled = pyodide.pyimport("compiled_files");
    compiled.collect();
    let [count, steps] = [compiled.count(), library ? null : compiled.library()];
    const rehearsal = pyodide.pyimport("handrec.studio.rehearsal");
    const rehearsing = rehearsal.steps();
    rehearsal.warm_up();
    patience = 1000 * rehearsal.IDLE;
    // Rehearses, and then keeps what was compiled: a little at a time, so that no request waits long. Says whether there is more.
    chore = () => {
      if (!rehearsing.next().done) return true;
      const bytes = steps?.next().value;
      if (steps && !bytes) return true;
      if (bytes) shelf.put("library", bytes);
      steps = null;
      if (count !== (count = compiled.count())) shelf.put("compiled", compiled.packed());
      return false;
    };
    return pyodide.pyimport("handrec.studio.entry").answer;
  } catch (fault) {
    await shelf.clear(); // in case that was the cause
    if (mayRetry && (library || earlier)) return start({ indexURL, suffix }, false);
    throw fault;
  }
}

onmessage = async ({ data }) => {
  try {
    if (answer) postMessage({ reply: answer(data, (done, steps) => postMessage({ progress: [done, steps] })) });
    else {
      answer = await start(data);
      postMessage({});
    }
    choresAfter(patience);
  } catch (fault) {
    postMessage({ fault: String(fault) });
  }
};
