// Runs the joined modules. The server puts `version` and `modules` before this text.
/* global version, modules */
const exported = {};
let failures = 0;

const need = (path) => (exported[path] ??= modules[path](need, later));

async function later(path, script) {
  if (!modules[path]) {
    // A browser never tries again an address that it failed to import.
    const fetched = await import(`../${version}/${script}${failures ? `?try=${failures}` : ""}`).catch((error) => {
      failures++;
      throw Object.assign(error, { unreached: error instanceof TypeError });
    });
    if (fetched.version !== version) {
      failures++;
      throw Object.assign(new Error(`${script} is from another release.`), { upgraded: true });
    }
    Object.assign(modules, fetched.modules);
  }
  return need(path);
}

need("main.js");
