"""The browser guest: the page, in `page/`, and what serves it. Each game's own part is in its folder."""
