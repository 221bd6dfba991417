// `saveButtons` is in saving.js, which is joined on before this file.

export function start(el, link) {
  saveButtons(el, link, link.state());
}
