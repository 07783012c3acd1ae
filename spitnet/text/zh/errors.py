"""Failures: the cause, and what to try."""

from typing import Final

WORDS: Final = {
    "internal": (
        "spitnet 内部出错（{error}）。你开的比赛可以用 spitnet resume 继续；加上 --log FILE "
        "可以记下详情以便反馈。"
    ),
    "interrupted": "已中断。",
    "terminated": "spitnet 被终止了。要继续比赛，房主请运行 spitnet resume，其他人重新加入即可。",
    "terminal.none": (
        "spitnet 的输入和输出都必须是终端。请在终端里运行；没有终端时，对战可以加 --headless --bot "
        "3，回放可以加 --json。"
    ),
    "cli.bad_value": "{option} 不能是 {value}，可以用：{allowed}。",
    "cli.no_option": "{command} 没有 {option} 这个选项，请看 {command} --help。",
    "cli.extra": "{command} 用不到 {name} 这个参数，请看 {command} --help。",
    "cli.no_command": "没有 {name} 这个命令，请看 spitnet --help。",
    "cli.no_value": "{option} 缺少取值，或者不该带取值，请看 {command} --help。",
    "cli.no_game": "没有这个游戏，可以用：{allowed}。",
    "cli.misuse": "命令写得不对（{detail}），请看 {command} --help。",
    "cli.other_game": "{option} 不适用于 {game}。请去掉它，或者改用 --game {owner}。",
    "cli.too_many_bots": (
        "一共 {seats} 个座位，{bots} 个电脑玩家就没有你的位置了。请减少 --bots 或增加 --players。"
    ),
    "cli.solo_bots": "{seats} 人的人机对战只能是 --bots {bots}。想多几个真人，请用 spitnet hotseat。",
    "cli.headless_needs_bot": "只用 --headless 就没有人出牌了。请加上 --bot LEVEL（1 到 5）。",
    "cli.headless_needs_address": "--headless 无法显示牌桌列表。请写上牌桌的地址。",
    "cli.watch_and_bot": "只观战时，--bot 没有座位可打。请去掉其中一个。",
    "cli.watch_and_record": "比赛记录里有暗牌，只观战的人拿不到。请去掉 --record。",
    "cli.too_many_names": "--names 给了 {names} 个名字，但牌桌只有 {seats} 个座位。",
    "address.mistyped": (
        "“{address}”不是有效的地址。请照房主屏幕上显示的输入，比如 192.168.1.5 或 name:7748；也可以用 "
        "spitnet hotseat 共用一个键盘。"
    ),
    "host.port_in_use": (
        "端口 {port} 已被占用，可能是另一个 spitnet。请先关掉它，或者用 --port 换一个（0 表示任选空闲端口）。"
    ),
    "host.port_forbidden": "当前账户无权使用端口 {port}。请用 --port 选一个大于 1023 的端口。",
    "host.cannot_bind": (
        "无法在 {address} 上监听，它不是本机的地址。请检查 --bind 和网络；也可以用 spitnet hotseat "
        "共用一个键盘。"
    ),
    "host.port_reserved": (
        "端口 {port} 被系统保留，或被别的程序独占。请用 --port 换一个（0 表示任选空闲端口）。"
    ),
    "join.nobody": (
        "{host} 的 {port} 端口没有人开桌。请确认对方已经运行 spitnet host；也可以用 spitnet hotseat "
        "共用一个键盘。"
    ),
    "join.timed_out": (
        "连接 {host} 超时。请检查地址，并确认房主的防火墙放行了 TCP 端口 {port}；也可以用 spitnet hotseat "
        "共用一个键盘。"
    ),
    "join.no_route": (
        "连不上 {host}。请确认两台电脑在同一个网络里，并且防火墙放行了 TCP 端口 {port}；也可以用 spitnet "
        "hotseat 共用一个键盘。"
    ),
    "join.local_network": (
        "连不上 {host}。请在“系统设置 > 隐私与安全性 > 本地网络”里允许这个终端，"
        "并确认两台电脑在同一个网络里。"
    ),
    "join.unknown_name": (
        "找不到名叫 {host} 的电脑。请改用房主屏幕上的数字地址；也可以用 spitnet hotseat 共用一个键盘。"
    ),
    "join.not_spitnet": (
        "{address} 上有程序在运行，但不是 spitnet。请检查地址和端口；也可以用 spitnet hotseat 共用一个键盘。"
    ),
    "join.full": "{address} 的牌桌已经坐满了。加上 --queue 可以排队等空位。",
    "join.refused": (
        "{address} 的房主拒绝了连接。请确认双方都是最新版的 spitnet；也可以用 spitnet hotseat 共用一个键盘。"
    ),
    "join.no_seat": "{address} 上已经不是原来那场比赛了。房主可以用 spitnet resume 恢复，你也可以重新加入。",
    "join.upgrade_host": "{address} 的 spitnet 版本太旧，无法连接。请房主升级。",
    "join.upgrade_guest": "{address} 的 spitnet 比本机的新，无法连接。请升级本机的 spitnet。",
    "join.game": "{address} 玩的游戏本机还不支持。请升级本机的 spitnet。",
    "join.nonsense": "{address} 的房主发来了无效的数据。请确认双方都是最新版的 spitnet，然后重新加入。",
    "join.bad_record": "房主发来的比赛记录无法读取。请确认双方都是最新版的 spitnet。",
    "join.no_record": "比赛记录没有传过来，这场比赛还没保存到本机。房主运行 spitnet resume 就能补发。",
    "disk.record_failed": "警告：无法写入 {file}（{cause}），比赛照常进行。",
    "join.host_left": "{name} 退出并关闭了牌桌。等对方运行 spitnet resume 或 spitnet host 后可以重新加入。",
    "join.host_closed": "{name} 关闭了牌桌。等对方重新开桌后可以再加入。",
    "join.too_slow": "网络太慢：往返一次要 {seconds} 秒，比赛需要在 2 秒以内。请靠近路由器，或者换一个网络。",
    "join.no_answer": (
        "{address} 上有程序在运行，但 3 秒内没有像 spitnet 那样回应。请检查地址和端口；如果都对，"
        "就是网络太慢或者房主的程序被挂起了。也可以用 spitnet hotseat 共用一个键盘。"
    ),
    "join.crowded": "{address} 的牌桌人数已满，请等有人离开后再试。",
    "join.code": "{address} 是私人牌桌。请用 --code 给出房主屏幕上的口令。",
    "join.removed": "{address} 的房主把你请出了牌桌。",
    "door.upgrade_guest": "{name} 无法加入：对方的 spitnet 太旧，需要升级。",
    "door.upgrade_host": "{name} 无法加入：请升级本机的 spitnet。",
    "table.left": "{name} 退出了比赛。想打完的话，房主运行 spitnet resume，其他人重新加入。",
    "table.gone": (
        "和 {name} 的连接中断了，一直没有恢复。想打完的话，房主运行 spitnet resume，其他人重新加入。"
    ),
    "in_file": "{file}：{problem}",
    "file.unreadable": "无法读取 {file}：{cause}。请检查路径。",
    "file.too_big": "{file} 太大了，上限是 {kilobytes} kB。请确认没有选错文件。",
    "file.not_utf8": "{file} 不是 UTF-8 文本。请另存为 UTF-8 编码。",
    "file.is_ours": "{file} 是 spitnet 自己的数据文件，{option} 会把它写坏。请换一个路径。",
    "record.not_one": "{file} 不是 spitnet 的比赛记录。请使用 --record 写出的文件。",
    "record.damaged": "{file} 已损坏，无法回放。可以试试对方保存的那一份。",
    "record.newer": "{file} 来自更新版本的 spitnet，文件没有改动。请升级 spitnet 后再打开。",
    "record.endless": "一场比赛的记录超出了上限（正常比赛不会这样），已作废。",
    "resume.nothing": (
        "这里没有可以继续的牌桌。用 `spitnet host` 新开一桌；如果你是客人，请再运行 `spitnet join`。"
    ),
    "resume.damaged": "日志 {file} 已损坏，未作改动。把它移走，就可以继续更早的牌桌。",
    "resume.owed": "{name} 还没收到比赛结果。运行 spitnet resume 或下次开桌，对方回来时就会补发。",
    "resume.cannot_discard": "无法删除 {file}：{cause}。",
    "log.unwritable": "无法把日志写到 {file}：{cause}。请给 --log 换一个路径。",
    "disk.failed": "警告：无法保存这场比赛（{cause}），比赛照常进行。",
    "disk.no_home": "警告：找不到主目录，退出后什么都不会保存。设置 HOME 就能保存。",
    "stats.unusable": "无法使用 {file} 里的战绩（{cause}）。请检查磁盘，或者把这个文件移走。",
    "settings.not_toml": '不是有效的 TOML（{cause}）。文字要加英文双引号，比如 name = "Ann"。',
    "settings.no_key": "没有“{key}”这项设置。可用的设置有：{known}。",
    "settings.bad_value": "{key} 不能是 {value}，可以用：{allowed}。",
    "settings.newer": "这些设置来自更新版本的 spitnet。请升级 spitnet，或者把文件移走。",
    "settings.unwritable": "无法保存 {file}：{cause}。",
    "keys.no_slot": (
        "[rebind] 里没有“{slot}”。可以用 left1、right1、merge1（到 5）、ready、p2_left1、p2_right1 或 "
        "p2_ready。"
    ),
    "keys.not_a_key": '{slot} 不能是“{key}”。请用 ? 以外的单个字符，或者 "space"、"enter"。',
    "keys.clash": "“{key}”同时是 {other} 和 {slot} 的按键。请改掉其中一个。",
    "join.closed": "{address} 的牌桌暂不接受新人，请让房主打开。",
    "join.far": "{address} 的牌桌只接受同一网络里的客人。要让你加入，房主需要加上 --private。",
    "join.replaced": "你在 {address} 的位置已被另一个窗口接手。",
    "door.upgrade_or_browse": "{name} 的 spitnet 太旧：可以升级，或者用浏览器打开链接。",
    "link.refused": "连接 {link} 被拒绝：{reason}",
    "match.fault": "一场比赛因故障结束：{trace}",
    "match.failed": "spitnet 自身的故障（{error}）导致一场比赛作废。",
    "cli.headless_needs_people": "--headless 时没有人来宣布开始。请加上 --people N，满 N 人就自动开始。",
    "file.unwritable": "无法写入 {file}：{cause}。请给 {option} 换一个路径。",
    "disk.results_failed": "警告：无法写入 {file}（{cause}）。{kept} 里留有一份。",
    "daily.future": "{day} 还没到。--date 最晚只能是 {today}。",
}
