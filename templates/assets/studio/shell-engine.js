/* Studio.ask: the way to Python, which is either the local server or Pyodide in a worker. */
(function () {
  "use strict";
  const { settings, word, fail } = Studio;
  const fault = document.getElementById("st-fault");
  const starting = document.getElementById("st-starting");
  const SECONDS_TO_LOAD = 180;
  const POLL = 250; // milliseconds

  /** Python cannot be reached at all. */
  class Outage extends Error {}

  async function fromServer(body, onProgress) {
    const address = (name) => (onProgress ? `${name}?${ticket}` : name);
    const ticket = Math.random();
    let polling = onProgress && setInterval(async () => {
      const progress = await fetch(address("progress")).then((response) => response.json()).catch(() => null);
      if (polling && progress) onProgress(...progress);
    }, POLL);
    try {
      const response = await fetch(address("answer"), { method: "POST", headers: { "Content-Type": "application/json" }, body });
      return await response.json();
    } catch {
      throw new Outage(word("no-server"));
    } finally {
      polling = clearInterval(polling);
    }
  }

  /** One message to the worker, and its reply. If the worker fails or is late, it is ended. */
  function exchange(worker, message, seconds, late, onProgress) {
    let timer;
    return new Promise((resolve, reject) => {
      const end = (error) => (worker.terminate(), reject(error));
      timer = setTimeout(end, 1000 * seconds, late);
      worker.onerror = () => end(new Outage(word("no-runtime")));
      worker.onmessage = ({ data }) => {
        if (data.fault) end(new Outage(`${word("no-runtime")} (${data.fault.slice(0, 200)})`));
        else if (data.progress) onProgress?.(...data.progress);
        else resolve(data.reply);
      };
      worker.postMessage(message);
    }).finally(() => clearTimeout(timer));
  }

  async function startWorker() {
    if (location.protocol === "file:") throw new Outage(word("from-disk"));
    const { folder, pyodide, suffix } = settings.runtime;
    const worker = new Worker(`${folder}worker.js`, { type: "module" });
    starting.hidden = false;
    try {
      await exchange(worker, { indexURL: new URL(pyodide, location.href).href, suffix }, SECONDS_TO_LOAD, new Outage(word("no-runtime")));
    } finally {
      starting.hidden = true;
    }
    return worker;
  }

  let running = settings.runtime && startWorker();
  let queue = Promise.resolve(running).catch((error) => fail(error.message, true));

  function fromWorker(body, onProgress) {
    const reply = queue.then(async () => {
      const worker = await (running ??= startWorker());
      try {
        return JSON.parse(await exchange(worker, body, settings.seconds, new Error(word("too-slow")), onProgress));
      } catch (error) {
        running = null;
        throw error;
      }
    });
    queue = reply.catch(() => {});
    return reply;
  }

  let lastFault = null;
  Studio.isStarting = () => !starting.hidden;

  /** A quiet request leaves a refusal for its caller to show. An outage is always shown. A long one tells `onProgress` its steps done, and their number. */
  Studio.ask = async function (op, fields = {}, { quiet = false, onProgress } = {}) {
    try {
      const body = JSON.stringify({ ...fields, op });
      if (new Blob([body]).size > settings.limit) throw new Error(word("too-large", settings.limit / 2 ** 20));
      const reply = await (settings.runtime ? fromWorker : fromServer)(body, onProgress);
      for (let waitedFor; waitedFor !== Studio.lifted; ) await (waitedFor = Studio.lifted); // a new press ends the last
      if (lastFault && (lastFault.outage || lastFault.op === op)) {
        if (fault.firstElementChild.textContent === lastFault.said) fault.hidden = true;
        lastFault = null;
      }
      if (reply.error) throw new Error(reply.error);
      return reply;
    } catch (error) {
      const outage = error instanceof Outage;
      if (outage || !quiet) {
        fail(error.message, outage);
        lastFault = { op, outage, said: error.message };
      }
      throw Object.assign(error, { fromStudio: true });
    }
  };

  // The message is on the page already, so a caller need not catch it.
  addEventListener("unhandledrejection", (event) => event.reason?.fromStudio && event.preventDefault());
})();
