// Asks for the plotly chart once its box is near the window, since loading plotly blocks the page.
// Later charts change it in place, which takes a fifth of the time of a new one.

export function start(el, link) {
  let box;
  let asked = false;
  let drawn = {};

  function redraw() {
    const spec = link.state();
    const plot = box?.querySelector(".js-plotly-plot:has(.main-svg)");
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
  nearby.observe(el);
  link.onState(redraw);
  link.signal.addEventListener("abort", () => {
    nearby.disconnect();
    changes.disconnect();
  });
}
