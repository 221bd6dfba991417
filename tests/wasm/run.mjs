// Run by Node: pytest inside Pyodide, on the checkout. What follows the two folders goes to pytest.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [scratch, checkout, ...words] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(scratch, "pyodide", "pyodide.mjs")));
const pyodide = await loadPyodide();
const sitePackages = pyodide.runPython("import site; site.getsitepackages()[0]");
pyodide.mountNodeFS(sitePackages, join(scratch, "packages"));
pyodide.mountNodeFS("/scratch", scratch);
pyodide.mountNodeFS("/checkout", checkout);
const outsideData = join(checkout, "..", "shared", "data");
if (existsSync(outsideData)) pyodide.mountNodeFS("/shared/data", outsideData);

pyodide.globals.set("words", pyodide.toPy(words));
const status = pyodide.runPython(`
import importlib, os, sys
sys.pycache_prefix = "/scratch/bytecode"
sys.dont_write_bytecode = False
sys.path.insert(0, "/checkout")
importlib.invalidate_caches()
os.chdir("/checkout")
os.environ.update(HYPOTHESIS_STORAGE_DIRECTORY="/tmp/hypothesis", PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
import pytest
int(pytest.main(words))`);
process.exit(status);
