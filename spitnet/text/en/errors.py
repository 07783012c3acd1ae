"""Failures: the cause, and what to try."""

from typing import Final

WORDS: Final = {
    "internal": (
        "spitnet hit a fault of its own ({error}). `spitnet resume` reopens a match that you hosted, and "
        "--log FILE keeps the details for a report."
    ),
    "interrupted": "Interrupted.",
    "terminated": (
        "spitnet was told to stop. To carry on a match, its host runs `spitnet resume` and a guest joins "
        "again."
    ),
    "terminal.none": (
        "spitnet needs a terminal for both input and output. Run it in one, or give a table --headless "
        "--bot 3, or a replay --json."
    ),
    "cli.bad_value": "{option} can't be {value}. Use {allowed}.",
    "cli.no_option": "`{command}` has no option {option}. See `{command} --help`.",
    "cli.extra": "`{command}` has no use for '{name}'. See `{command} --help`.",
    "cli.no_command": "There is no command '{name}'. See `spitnet --help`.",
    "cli.no_value": "{option} has a missing or unwanted value. See `{command} --help`.",
    "cli.no_game": "There is no such game. Use one of: {allowed}.",
    "cli.misuse": "{detail} See `{command} --help`.",
    "cli.other_game": "{option} doesn't apply to {game}. Leave it out, or use --game {owner}.",
    "cli.too_many_bots": (
        "{bots} bots leave no seat for you at a table of {seats}. Lower --bots or raise --players."
    ),
    "cli.solo_bots": (
        "Solo at a table of {seats} means --bots {bots}. For more people, use `spitnet hotseat`."
    ),
    "cli.headless_needs_bot": "--headless leaves nobody to play. Add --bot LEVEL, from 1 to 5.",
    "cli.headless_needs_address": "--headless can't show a list of tables. Give the table's ADDRESS.",
    "cli.watch_and_bot": "--bot has no seat to play when you only watch. Leave one of them out.",
    "cli.watch_and_record": (
        "A record holds the hidden cards, so somebody who only watches gets none. Leave --record out."
    ),
    "cli.too_many_names": "--names has {names} names, but the table has seats for {seats}.",
    "address.mistyped": (
        "'{address}' isn't an address. Type it as the host's screen shows it, such as 192.168.1.5 or "
        "name:7748, or use `spitnet hotseat` to share a keyboard."
    ),
    "host.port_in_use": (
        "Port {port} is already in use, perhaps by another spitnet. Close that, or pick another with "
        "--port (0 takes any free one)."
    ),
    "host.port_forbidden": "This account may not use port {port}. Pick one above 1023 with --port.",
    "host.cannot_bind": (
        "Can't listen on {address}, which isn't an address of this machine. Check --bind and the network, "
        "or use `spitnet hotseat` to share a keyboard."
    ),
    "host.port_reserved": (
        "The system has reserved port {port}, or another program holds it. Pick another with --port (0 "
        "takes any free one)."
    ),
    "join.nobody": (
        "Nobody is listening at {host} on port {port}. Check that `spitnet host` is running there, or use "
        "`spitnet hotseat` to share a keyboard."
    ),
    "join.timed_out": (
        "The connection to {host} timed out. Check the address and that the host's firewall allows TCP "
        "port {port}, or use `spitnet hotseat` to share a keyboard."
    ),
    "join.no_route": (
        "Can't reach {host}. Check that both machines are on one network and that the firewall allows TCP "
        "port {port}, or use `spitnet hotseat` to share a keyboard."
    ),
    "join.local_network": (
        "Can't reach {host}. Allow this terminal in System Settings > Privacy & Security > Local Network, "
        "and check that both machines are on one network."
    ),
    "join.unknown_name": (
        "Can't find a machine called {host}. Try the numeric address on the host's screen, or use `spitnet "
        "hotseat` to share a keyboard."
    ),
    "join.not_spitnet": (
        "Something is at {address}, but it didn't answer as spitnet does. Check the address and port, or "
        "use `spitnet hotseat` to share a keyboard."
    ),
    "join.full": "The table at {address} is full. Add --queue to wait in line for a seat.",
    "join.refused": (
        "The host at {address} turned this call away. Check that you both have the latest spitnet, or use "
        "`spitnet hotseat` to share a keyboard."
    ),
    "join.no_seat": (
        "The table at {address} no longer has your match. Its host can reopen that with `spitnet resume`, "
        "or you can join afresh."
    ),
    "join.upgrade_host": (
        "The host at {address} has an older spitnet that can't talk to this one. The host should upgrade."
    ),
    "join.upgrade_guest": (
        "The host at {address} has a newer spitnet that can't talk to this one. Upgrade spitnet on this "
        "machine."
    ),
    "join.game": (
        "The table at {address} plays a game that this spitnet doesn't know. Upgrade spitnet on this machine."
    ),
    "join.nonsense": (
        "The host at {address} sent something malformed or impossible. Check that you both have the latest "
        "spitnet, and join again."
    ),
    "join.bad_record": (
        "The host sent a record of the match that can't be read. Check that you both have the latest spitnet."
    ),
    "join.no_record": (
        "The record didn't arrive, so this match isn't saved here yet. The host can send it with `spitnet "
        "resume`."
    ),
    "disk.record_failed": "Warning: can't write {file} ({cause}). Play goes on.",
    "join.host_left": (
        "{name} left and closed the table. If they run `spitnet resume` or `spitnet host`, join again."
    ),
    "join.host_closed": "{name} closed the table. Join again when they open another.",
    "join.too_slow": (
        "The link is too slow: a round trip takes {seconds} s, and a match needs under 2. Move nearer the "
        "router, or try another network."
    ),
    "join.no_answer": (
        "Something is at {address}, but it didn't answer as spitnet does within 3 s. Check the address and "
        "port. If they are right, the link is too slow, or the host is suspended. `spitnet hotseat` needs "
        "no network."
    ),
    "join.crowded": "The table at {address} has all the people that it takes. Try again when one has left.",
    "join.code": "The table at {address} is private. Give the code on its host's screen, with --code.",
    "join.removed": "The host at {address} has removed you from the table.",
    "door.upgrade_guest": "{name} can't join: their spitnet is too old, and they should upgrade.",
    "door.upgrade_host": "{name} can't join: upgrade spitnet on this machine.",
    "table.left": (
        "{name} left the match. To finish it, its host runs `spitnet resume` and the others join again."
    ),
    "table.gone": (
        "The link to {name} was lost and didn't come back. To finish the match, its host runs `spitnet "
        "resume` and the others join again."
    ),
    "in_file": "{file}: {problem}",
    "file.unreadable": "Can't read {file}: {cause}. Check the path.",
    "file.too_big": "{file} is too big: the limit is {kilobytes} kB. Check that it is the right file.",
    "file.not_utf8": "{file} isn't UTF-8 text. Save it as UTF-8.",
    "file.is_ours": "{file} is one of spitnet's own files, and {option} would spoil it. Give another path.",
    "record.not_one": "{file} isn't a spitnet record. Use a file that --record wrote.",
    "record.damaged": "{file} is damaged, and can't be replayed. Try the other player's copy.",
    "record.newer": (
        "{file} comes from a newer spitnet, and has been left as it is. Upgrade spitnet to open it."
    ),
    "record.endless": "A match's record outgrew its limit, which no real match does, so it is void.",
    "resume.nothing": (
        "There is no table to resume here. Open a new one with `spitnet host`, or, if you were a guest, "
        "run `spitnet join` again."
    ),
    "resume.damaged": (
        "The journal {file} is damaged, and has been left as it is. Move it away to resume an earlier table."
    ),
    "resume.owed": (
        "{name} hasn't got the result. `spitnet resume`, or your next table, delivers it when they come back."
    ),
    "resume.cannot_discard": "Can't discard {file}: {cause}.",
    "log.unwritable": "Can't write the log to {file}: {cause}. Give --log another path.",
    "disk.failed": "Warning: can't save this match ({cause}). Play goes on.",
    "disk.no_home": (
        "Warning: there is no home folder, so nothing is kept after this run. Set HOME to keep it."
    ),
    "stats.unusable": "Can't use the statistics in {file} ({cause}). Check the disk, or move that file away.",
    "settings.not_toml": 'this isn\'t valid TOML ({cause}). Put text in double quotes, as in name = "Ann".',
    "settings.no_key": "there is no setting called '{key}'. The settings are {known}.",
    "settings.bad_value": "{key} can't be {value}. Use: {allowed}.",
    "settings.newer": "these settings come from a newer spitnet. Upgrade spitnet, or move the file away.",
    "settings.unwritable": "Can't save {file}: {cause}.",
    "keys.no_slot": (
        "[rebind] has no '{slot}'. Use left1, right1 or merge1 (up to 5), ready, p2_left1, p2_right1 or "
        "p2_ready."
    ),
    "keys.not_a_key": '{slot} can\'t be \'{key}\'. Use one character other than ?, or "space" or "enter".',
    "keys.clash": "'{key}' is the key for both {other} and {slot}. Rebind one of them.",
    "join.closed": "The table at {address} is closed to newcomers. Ask its host to open it.",
    "join.far": (
        "The table at {address} takes only guests on its own network. To let you in, its host needs "
        "--private."
    ),
    "join.replaced": "Your place at {address} is now being played from another window.",
    "door.upgrade_or_browse": "{name}'s spitnet is too old. They can upgrade, or use the link in a browser.",
    "link.refused": "link {link} refused: {reason}",
    "match.fault": "a match was ended by a fault: {trace}",
    "match.failed": "A fault of spitnet's own ({error}) made a match void.",
    "cli.headless_needs_people": (
        "--headless leaves nobody to start the party. Add --people N, and it starts once N have joined."
    ),
    "file.unwritable": "Can't write to {file}: {cause}. Give {option} another path.",
    "disk.results_failed": "Warning: can't write {file} ({cause}). A copy is kept in {kept}.",
    "daily.future": "{day} has yet to come. Give --date a day up to {today}.",
}
