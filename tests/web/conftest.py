import pytest

from rig import browser as rig


@pytest.fixture(scope="module")
def browser():
    with rig.chromium([rig.SHELL, *rig.BROWSERS]) as browser:
        yield browser


@pytest.fixture
def phone(browser):
    errors = []

    def phone(**options):
        page = rig.phone(browser, **options)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: "Content Security" in line.text and errors.append(line.text))
        return page

    phone.errors = errors
    yield phone
    for context in browser.contexts:
        context.close()
    assert errors == []
