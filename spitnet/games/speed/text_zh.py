"""Speed: its table, help and rules."""

from typing import Final

from spitnet.games.racing import text_zh as racing

WORDS: Final = racing.WORDS | {
    "game.speed": "极速",
    "game.speed.note": "极速（Speed）：五张手牌比手速，一分钟一场。",
    "speed.goal": "不分先后，谁快谁出。先出完手牌和补牌堆的人获胜。",
    "speed.draw": "补牌 {count}",
    "speed.to_go": "还要出的张数",
    "speed.blocked_why": "再翻也出不了牌，牌少的人获胜",
    "speed.tie": "牌一样多，重新发牌",
    "speed.length": "翻牌 {count} 次",
    "speed.reason_out": "先出完了牌，领先 {most} 张",
    "speed.reason_blocked": "僵局，牌少的获胜：{least} 张对 {most} 张",
    "speed.left": "还要出",
    "help.ready": "准备、翻牌",
    "help.speed": (
        "把手牌出到点数大 1 或小 1 的中央牌堆上，A 两头都能接。出掉的牌会从补牌堆自动补上，"
        "手牌只有你自己看得见。\n\n"
        "按了出不了的牌算失误，按键会被锁住一小会儿。只是慢了一步（0.8 秒以内）不算失误。\n\n"
        "双方都卡住时，各按一下准备键，就会翻出两张新牌。\n\n"
        "先出完 20 张牌的人获胜。"
    ),
    "rules.speed": (
        "极速（Speed）\n\n"
        "两个人，52 张牌，不分先后。先出完 20 张牌的人获胜。\n\n"
        "发牌：每人 5 张手牌（只有自己看得见）、15 张补牌堆、6 张牌库。双方准备好后，"
        "各从牌库翻一张到自己这边的中央牌堆。\n\n"
        "出牌：能多快就多快，把手牌出到任意一个中央牌堆，点数要大 1 或小 1。不看花色，A 既接 K 也接 2。"
        "手牌会从补牌堆自动补满。\n\n"
        "卡住：双方都无牌可出时，各按准备键再翻一次牌。如果一方的牌库空了，就只由另一方翻；如果都空了，"
        "先把两个中央牌堆各自洗匀，当作那一边的牌库。\n\n"
        "获胜：手牌和补牌堆都出完的人获胜。如果再怎么翻也没人能出牌，牌少的人获胜；一样多就重新发牌。"
    ),
    "deal.uneven": "极速需要两行各 26 张牌，但这两行分别是 {first} 张和 {second} 张。",
    "web.speed.goal": "极速不分先后，先出完 20 张牌的人获胜。",
}
