// The end of every script; scripted.py says why it talks to another model than its own.
// `start(el, link)` gets the state, its changes, and messages both ways. `link.signal` is aborted
// when the view goes.
export default {
  async render({ model, el }) {
    const linked = await model.widget_manager.get_model(model.get("link_id"));
    const ending = new AbortController();
    const on = (event, listener) => {
      linked.on(event, listener);
      ending.signal.addEventListener("abort", () => linked.off(event, listener));
    };
    start(el, {
      signal: ending.signal,
      state: () => linked.get("state"),
      bulk: () => linked.get("bulk"),
      isLive: () => linked.comm_live !== false,
      onState: (listener) => on("change:state", listener),
      onMessage: (listener) => on("msg:custom", listener),
      onLiveness: (listener) => on("comm_live_update comm:close", listener),
      send(message, buffers) {
        try {
          if (linked.comm_live !== false) linked.send(message, {}, buffers);
        } catch {
          // The kernel has gone. The tool's frame notices the silence, and says so.
        }
      },
    });
    return () => ending.abort();
  },
};
