function render({ model, el }) {
  const button = document.createElement("button");
  button.type = "button";
  button.className = "jupyter-button";
  button.textContent = model.get("label");
  let asked = false; // Another view of the same widget must not save a second copy.
  button.addEventListener("click", () => {
    asked = true;
    model.send("download");
  });
  model.on("msg:custom", (name, buffers) => {
    if (!asked) return;
    asked = false;
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob(buffers));
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  });
  el.append(button);
}

export default { render };
