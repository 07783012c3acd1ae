"""The QR code as a picture in the host's own browser, for a terminal that draws it badly or not at all."""

import secrets
from typing import Final

from spitnet.app.browser import open_in_browser
from spitnet.app.session import Session
from spitnet.text.problem import Remark
from spitnet.transport.address import Address

# It reloads itself, to follow the lobby to another address.
_PAGE: Final = """<!doctype html>
<html lang="{language}">
<meta http-equiv="refresh" content="3">
<title>spitnet</title>
<body style="background: white; color: black; font: 3vmin sans-serif; text-align: center">
{body}
"""
_CODE: Final = """<h1 style="font-size: 1.6em">{scan}</h1>
<img src="{picture}" alt="{link}" style="width: 68vmin; image-rendering: pixelated">
<p><b>{link}</b><br>{wifi}</p>"""


class CodePicture:
    def __init__(self, session: Session, table: Address) -> None:
        """`table` is where this machine's own browser finds it."""
        self._session, self._table = session, table
        # The picture holds a private table's code, so no guest may find it.
        self.path = f"/code/{secrets.token_urlsafe(16)}"

    async def show(self, page: str) -> None:
        """Or else the board, which is opened the same way."""
        code, language = self._table.code, self._session.console.preferences.look.words.language
        path = self.path if page == "code" else f"/board?lang={language}" + (f"#{code}" if code else "")
        if not await open_in_browser(self._table._replace(code=None).link + path):
            self._session.warn(Remark("invite.no_browser"))
            self._session.console.post(None)  # so that it is drawn

    def page(self) -> str:
        import html  # neither is needed for the first screen

        import segno

        words, invitation = self._session.console.preferences.look.words, self._session.invitation
        if invitation and invitation.link:
            body = _CODE.format(
                picture=segno.make_qr(invitation.link).png_data_uri(scale=8),
                link=html.escape(invitation.link),
                scan=html.escape(words("invite.scan")),
                wifi=html.escape(words("invite.wifi")),
            )
        else:
            body = html.escape(words("lobby.no_lan"))
        return _PAGE.format(language=words.language, body=body)
