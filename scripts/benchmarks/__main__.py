import click

from benchmarks import crowd, footprint, keys, namespaces, party, phones, races, soak

USUAL = {
    "keys": keys.key_to_frame,
    "races": races.staged_races,
    "startup": footprint.start_up,
    "keys-before": keys.against_baseline,
    "taps": phones.tap_to_frame,
    "phone-races": phones.staged_races,
    "loading": phones.loading,
    "crowd": crowd.crowded_table,
    "party": party.hundred,
    "party-hour": party.hour,
    "idle": footprint.idle,
    "long": keys.long_match,
    "soak": soak.cuts_and_kills,
    "strangers": soak.strangers,
}
AS_ROOT = {"cable": namespaces.pulled_cable, "discovery": namespaces.discovery}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice([*USUAL, *AS_ROOT]))
def main(names: tuple[str, ...]) -> None:
    """Runs the named benchmarks, or all but `cable` and `discovery`, which need root. Use a quiet machine."""
    results = []
    for name in names or USUAL:
        print(f"== {name}", flush=True)
        results.append((USUAL | AS_ROOT)[name]())
    raise SystemExit(not all(results))


main()
