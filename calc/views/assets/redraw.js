// Changes the neighbouring plotly chart in place, which takes a fifth of the time of a new one.

function render({ model, el }) {
  let pending = true;
  function redraw() {
    const plot = el.closest(".mo-chart")?.querySelector(".js-plotly-plot");
    const spec = structuredClone(model.get("spec"));
    if (!pending || !spec || !plot?.querySelector(".main-svg")) return;
    pending = false;
    if (window.Plotly?.react) {
      window.Plotly.react(plot, spec.data, { ...spec.layout, autosize: true }, spec.config);
    } else {
      model.send("replace");
    }
  }
  // The chart may be drawn after this view, and from an older spec.
  const waiting = setInterval(redraw, 100);
  model.on("change:spec", () => {
    pending = true;
    redraw();
  });
  return () => clearInterval(waiting);
}

export default { render };
