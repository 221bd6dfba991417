// Asks for the plotly chart once its box is near the window, since loading plotly blocks the page.
// Later charts change it in place, which takes a fifth of the time of a new one.
// It also carries the chart's save buttons, so that they cost no widget of their own.

// `saveButtons` is in saving.js, which is joined on before this file.

export function start(el, link) {
  let box;
  let asked = false;
  let drawn = {};
  const buttons = saveButtons(el, link, "the chart");
  const cover = el.appendChild(document.createElement("div")); // As large as the whole box.
  cover.style = "position:absolute;inset:0;pointer-events:none";
  buttons.hidden = !link.state();

  function redraw() {
    const spec = link.state();
    const plot = box?.querySelector(".js-plotly-plot:has(.main-svg)");
    buttons.hidden = !spec;
    if (!spec) asked = false;
    if (!spec || !box || (drawn.plot === plot && drawn.spec === spec)) return;
    if (plot && window.Plotly?.react) {
      const { data, layout, config } = structuredClone(spec);
      window.Plotly.react(plot, data, { ...layout, autosize: true }, config);
    } else if (plot ? drawn.spec !== spec : !asked) {
      asked = true;
      link.send({ draw: true });
    } else if (!plot) return;
    drawn = { plot, spec };
  }

  // Plotly can finish late, and then from an older spec.
  const changes = new MutationObserver(redraw);
  const nearby = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      nearby.disconnect();
      box = el.closest(".mo-chart");
      changes.observe(box, { childList: true, subtree: true });
      redraw();
    },
    { rootMargin: "200px" },
  );
  nearby.observe(cover);
  link.onState(redraw);
  link.signal.addEventListener("abort", () => {
    nearby.disconnect();
    changes.disconnect();
  });
}
