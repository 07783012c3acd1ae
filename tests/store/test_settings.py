import pytest

from spitnet.app.preferences import Preferences
from spitnet.games.registry import words_in
from spitnet.store import files, settings
from spitnet.store.settings import Settings
from spitnet.text.problem import WrongInput


def write(data):
    files.settings_file().parent.mkdir(parents=True, exist_ok=True)
    files.settings_file().write_bytes(data.encode())


def test_a_file_saved_on_windows_reads_as_a_clean_one():
    write('\ufeffname = "小明"\r\nkeys = "ＡZERTY"\r\nlevel = "3"\r\n\r\n[rebind]\r\nleft1 = 1\r\n')
    assert settings.load() == Settings(name="小明", keys="azerty", level=3, rebind={"left1": "1"})


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('them = "mono"', "'them'"),
        ('theme = "neon"', 'theme can\'t be "neon"'),
        ("level = true", "level can't be true"),
        ('motion = "no"', "motion"),
        ("name = Ann", "line 1"),
        ("version = 2", "newer"),
        ('[rebind]\nleft1 = "s"', "left2"),
    ],
)
def test_a_wrong_key_or_value_is_named_with_its_file_which_is_never_overwritten(text, named):
    write(text)
    with pytest.raises(WrongInput) as error:
        settings.save("level", 4)
    assert named in words_in("en").explain(error.value)
    assert str(files.settings_file()) in words_in("en").explain(error.value)
    assert files.settings_file().read_text() == text


def test_saving_keeps_comments_and_other_settings():
    write('# mine\ntheme = "contrast"\n[rebind]\nleft1 = "m"\n')
    settings.save("level", 4)
    assert settings.load() == Settings(theme="contrast", level=4, rebind={"left1": "m"})
    assert files.settings_file().read_text().startswith("# mine")


def test_flags_override_the_file_and_are_not_saved_into_it():
    write('name = "Ann"\nlevel = 1')
    preferences = Preferences({"name": "Bo"})
    preferences.change("level", 5)
    assert (preferences.name, settings.load()) == ("Bo", Settings(name="Ann", level=5))
