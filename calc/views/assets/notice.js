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
}

export default { render };
