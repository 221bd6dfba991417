// Looks after the neighbouring plotly chart.
//
// The first chart is asked for from here, once the tool is up: loading plotly blocks the page, and
// anywidget gives up on any widget that has not started within two seconds. Later charts change
// it in place, which takes a fifth of the time of a new one.

function render({ model, el }) {
  let stale = true;
  let asked = false;
  function redraw() {
    const box = el.closest(".mo-chart");
    if (!stale || !box || !model.get("spec")) return;
    const plot = box.querySelector(".js-plotly-plot:has(.main-svg)");
    if (plot && window.Plotly?.react) {
      const { data, layout, config } = structuredClone(model.get("spec"));
      window.Plotly.react(plot, data, { ...layout, autosize: true }, config);
    } else if (plot || !asked) {
      model.send("replace");
      asked = true;
    }
    stale = !plot;
  }
  // Plotly draws in its own time, and perhaps from an older spec.
  const waiting = setInterval(redraw, 100);
  model.on("change:spec", () => {
    stale = true;
    asked &&= Boolean(model.get("spec"));
    redraw();
  });
  return () => clearInterval(waiting);
}

export default { render };
