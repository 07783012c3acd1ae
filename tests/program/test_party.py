"""Parties between real processes."""

import json

from tests.programs import finish

OPTIONS = "--bind", "127.0.0.1", "--port", 0, "--speed", 20


def test_an_unattended_party_outlasts_a_killed_host_and_everybody_names_the_champion(programs, tmp_path):
    results = tmp_path / "results.json"
    host = programs.start(
        "party", *OPTIONS, "--headless", "--people", 3, "--minutes", 2.5, "--results", results
    )
    address = "127.0.0.1:" + host.stdout.readline().removeprefix("listening on port ").strip()
    assert [host.stdout.readline().strip() for _ in range(2)] == [
        f"spitnet join {address}",
        f"http://{address}",
    ]
    guests = [
        programs.start("join", address, "--headless", "--bot", 5, "--speed", 20, "--name", name)
        for name in ("Bo", "Cy", "Dee")
    ]
    onlooker = programs.window("watch", address)
    onlooker.wait_for(r"  1 (Bo|Cy|Dee) ")
    host.kill()
    host.wait()
    ends = [finish(each) for each in (programs.start("resume", "--headless", "--speed", 20), *guests)]
    ranking = json.loads(results.read_text())
    assert {(each.returncode, each.stdout.splitlines()[-1]) for each in ends} == {
        (0, f"winner: {ranking['standings'][0]['name']}")
    }
    assert "Final standings" in ends[0].stdout
    assert sorted(each["name"] for each in ranking["standings"]) == ["Bo", "Cy", "Dee"]
    assert (
        sum(each["wins"] for each in ranking["standings"])
        == sum(bool(each["winner"]) for each in ranking["matches"])
        > 1
    )
    assert [path.read_text() for path in tmp_path.glob("data/spitnet/parties/*")] == [results.read_text()]
    onlooker.wait_for("champion")
    again = programs.run("resume", "--headless", "--port", 0, "--results", tmp_path / "again.json")
    assert again.stdout.splitlines()[-1] == ends[0].stdout.splitlines()[-1]
    assert (tmp_path / "again.json").read_text() == results.read_text()


def test_what_makes_no_sense_at_a_party_is_refused(programs, tmp_path):
    for options, cause in [
        (["--headless"], "Add --people N"),
        (["--handicap", "auto"], "has no option --handicap"),
        (["--minutes", "0"], "--minutes can't be 0"),
        (["--results", tmp_path / "no" / "such"], "Give --results another path"),
    ]:
        end = programs.run("party", *OPTIONS, *options)
        assert (end.returncode, cause in end.stderr) == (2, True)
