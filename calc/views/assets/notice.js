const OPENING_CELLS = 5;

// Run All leaves JupyterLab at the end of the notebook, past the tool that it opens with.
function comeBackTo(el) {
  const tool = el.closest(".mo-tool");
  const notebook = el.closest(".jp-NotebookPanel");
  if (!tool || tool !== notebook?.querySelector(".mo-tool")) return;
  const opening = [...notebook.querySelectorAll(".jp-Cell")].slice(0, OPENING_CELLS);
  const isAbove = tool.getBoundingClientRect().top < notebook.getBoundingClientRect().top;
  if (isAbove && opening.some((cell) => cell.contains(tool))) {
    // A prediction makes sense only after the text above it.
    (tool.matches(".mo-card") ? opening[0] : tool).scrollIntoView({ block: "start" });
  }
}

function render({ model, el }) {
  const line = document.createElement("p");
  line.className = "mo-notice mathjax_ignore tex2jax_ignore";
  line.setAttribute("role", "status");
  const paint = () => {
    line.textContent = model.get("text");
    line.classList.toggle("mo-error", model.get("is_error"));
  };
  model.on("change:text", paint);
  model.on("change:is_error", paint);
  paint();
  el.append(line);
  const timer = setTimeout(comeBackTo, 300, el);
  return () => clearTimeout(timer);
}

export default { render };
