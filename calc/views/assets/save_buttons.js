/* global saveButtons -- from saving.js */

export function start(el, link) {
  saveButtons(el, link, link.state());
}
