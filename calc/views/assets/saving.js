// "Save NAME: SVG PNG". The kernel sends the SVG, and the PNG is drawn from it here.
// The styles are inline, since the buttons may stand outside a tool.

const PNG_SCALE = 3;
const MOST_PIXELS = 16e6; // Safari's limit for a canvas.
const PATIENCE_MS = 5000;

async function rasterised(svg) {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(PNG_SCALE, Math.sqrt(MOST_PIXELS / (image.width * image.height)));
  const canvas = document.createElement("canvas");
  canvas.width = image.width * scale;
  canvas.height = image.height * scale;
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

export function saveButtons(el, link, name) {
  const add = (parent, tag, textContent, style = "") =>
    parent.appendChild(Object.assign(document.createElement(tag), { textContent, style }));
  const bar = add(el, "div", `Save ${name}: `, "font-size:13px;color:var(--mo-soft,inherit)");
  bar.className = "mo-save";
  const asked = new Map(); // By a random key, so that another view does not save a second copy.
  for (const kind of ["SVG", "PNG"]) {
    const look = "font:inherit;color:inherit;background:none;border:0;text-decoration:underline";
    const button = add(bar, "button", kind, `${look};padding:0 5px;height:28px;cursor:pointer`);
    button.type = "button";
    button.setAttribute("aria-label", `Save ${name} as ${kind}`);
    button.addEventListener("click", ({ detail }) => {
      if (detail > 1) return;
      const picture = Math.random();
      const silent = "Not saved yet: Python is busy or has stopped.";
      const wait = link.isLive() ? PATIENCE_MS : 0;
      asked.set(picture, { kind, timer: setTimeout(() => say(silent), wait) });
      link.send({ picture });
    });
  }
  const status = add(bar, "div", "");
  status.setAttribute("role", "status");
  const say = (text) => status.replaceChildren(text);

  link.onMessage(async ({ picture, stem, failure }, buffers) => {
    if (!asked.has(picture)) return;
    const { kind, timer } = asked.get(picture);
    asked.delete(picture);
    clearTimeout(timer);
    say(failure ?? "");
    if (failure) return;
    const svg = new Blob(buffers, { type: "image/svg+xml" });
    const file = kind === "SVG" ? svg : await rasterised(svg).catch(() => null);
    if (!file) return say("This browser could not draw the PNG. Save the SVG instead.");
    const anchor = document.createElement("a");
    anchor.href = URL.createObjectURL(file);
    anchor.download = `${stem}.${kind.toLowerCase()}`;
    anchor.click();
    setTimeout(() => URL.revokeObjectURL(anchor.href), 60000);
  });
  return bar;
}
