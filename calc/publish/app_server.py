"""Voilà, made to open the browser on a page that lets the user in."""

import threading
import webbrowser
from html import escape
from pathlib import Path
from urllib.parse import urlencode

from voila.app import Voila


class AppServer(Voila):  # type: ignore[misc]
    def launch_browser(self) -> None:
        """Voilà's own leaves out the token, and opens 0.0.0.0, which browsers may refuse."""
        try:
            browser = webbrowser.get(self.browser or None)
        except webbrowser.Error as error:
            self.log.warning("No web browser found: %s.", error)
            return
        host = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.ip) or self.ip
        url = f"http://{f'[{host}]' if ':' in host else host}:{self.port}{self.base_url}"
        if token := self.identity_provider.token:
            url += "?" + urlencode({"token": token})
        # Other users can read a command line. This folder is private, and goes with the server.
        page = Path(self.connection_dir, "open.html")
        page.write_text(
            f'<!doctype html><meta http-equiv="refresh" content="0;url={escape(url)}">'
            f'<title>mines-odds</title><a href="{escape(url)}">Open mines-odds</a>',
            encoding="utf-8",
        )
        arguments = page.as_uri(), self.webbrowser_open_new
        threading.Thread(target=browser.open, args=arguments, daemon=True).start()
