const PIECE_BYTES = 1 << 20;

export function start(el, link) {
  const button = document.createElement("button");
  button.type = "button";
  button.className = "jupyter-button";
  button.textContent = link.state().label;
  const input = document.createElement("input");
  input.type = "file";
  input.hidden = true;
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", async () => {
    const [file] = input.files;
    if (!file) return;
    const { name, size } = file;
    // Of a file that is too large, the kernel needs only the size, to word the refusal.
    const content = size > link.state().most ? new ArrayBuffer(0) : await file.arrayBuffer();
    input.value = ""; // Or choosing the same file again would not count as a change.
    for (let at = 0; at === 0 || at < content.byteLength; at += PIECE_BYTES) {
      link.send({ name, size, at }, [content.slice(at, at + PIECE_BYTES)]);
    }
  });
  el.append(button, input);
}
