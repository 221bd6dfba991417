// Put before the widgets that use it, since anywidget modules cannot import one another.
// A timer can fire while the page is closing, when the kernel has gone and sending throws.
export function sendIfOpen(model, message) {
  try {
    model.send(message);
  } catch (error) {
    if (error.message !== "Cannot send") throw error;
  }
}
