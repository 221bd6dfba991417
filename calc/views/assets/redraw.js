// Looks after the neighbouring plotly chart.
//
// The first chart is asked for from here, once the page is calm: drawing it blocks the page, and
// anywidget gives up on any widget that has not started within two seconds. Later charts change
// it in place, which takes a fifth of the time of a new one.

const TICK_MS = 100;
const CALM_TICKS = 3;
const LONGEST_WAIT_MS = 10000;

function cellsAreRunning(el) {
  const prompts = el.closest(".jp-Notebook")?.querySelectorAll(".jp-InputPrompt") ?? [];
  return [...prompts].some((prompt) => prompt.textContent.includes("*"));
}

function render({ model, el }) {
  const began = performance.now();
  let lastTick = began;
  let calmTicks = 0;
  let stale = true;
  let asked = false;

  function redraw() {
    const box = el.closest(".mo-chart");
    if (!stale || !box || !model.get("spec")) return;
    const plot = box.querySelector(".js-plotly-plot:has(.main-svg)");
    if (plot && window.Plotly?.react) {
      const { data, layout, config } = structuredClone(model.get("spec"));
      window.Plotly.react(plot, data, { ...layout, autosize: true }, config);
    } else if (plot || (!asked && calmTicks >= CALM_TICKS)) {
      sendIfOpen(model, "replace");
      asked = true;
    }
    stale = !plot;
  }

  // Polling also catches a chart that plotly drew late, and perhaps from an older spec.
  const ticking = setInterval(() => {
    const now = performance.now();
    if (calmTicks < CALM_TICKS) {
      const busy = now - lastTick > 1.5 * TICK_MS || cellsAreRunning(el);
      calmTicks = busy && now - began < LONGEST_WAIT_MS ? 0 : calmTicks + 1;
    }
    lastTick = now;
    redraw();
  }, TICK_MS);
  model.on("change:spec", () => {
    stale = true;
    asked &&= Boolean(model.get("spec"));
    redraw();
  });
  return () => clearInterval(ticking);
}

export default { render };
