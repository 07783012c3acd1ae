"""Spit: its table, help, lessons and rules."""

from typing import Final

from spitnet.games.racing import text_zh as racing

WORDS: Final = racing.WORDS | {
    "spit.goal": "斯皮特（Spit）比的是手速：不分先后，先出完所有牌的人获胜。",
    "spit.short_match": "短局：打完 {rounds} 轮，牌少的人获胜。",
    "spit.round_of": "第 {round} 轮，共 {rounds} 轮",
    "spit.at_the_deal": "发牌时的张数",
    "spit.one_pile": "只有一个中央牌堆",
    "spit.match_point": "{name} 这一轮就可能获胜",
    "spit.blocked_why": "无牌可出，牌库也空了",
    "spit.chooses": "{name} 挑一个牌堆",
    "spit.take": "拿这堆",
    "spit.how_to_choose": "越薄越好。先按 [{left}] 或 [{right}] 选中，再按 {key} 拿走。",
    "spit.round": "第 {round} 轮",
    "spit.took": "{name} 拿了 {count} 张",
    "spit.hand": "{name}：{had} → {has} 张",
    "spit.length": "共 {count} 轮",
    "spit.reason_smaller": "牌少的获胜：{least} 张对 {most} 张",
    "spit.reason_out": "先出完了所有的牌",
    "spit.tie": "各剩 {count} 张，打平，加赛一轮",
    "spit.also_merges": "点接不上的牌，它会并到同点数的牌上，或者补空位。",
    "spit.left": "桌面剩余",
    "help.merge": "只合并或补空位，不出牌",
    "help.spit": (
        "把顶上的牌出到点数大 1 或小 1 的中央牌堆上，A 两头都能接。如果两边都接不上，"
        "同一个键会把它并到同点数的牌上，或者移到空位，翻开下面的牌。\n\n"
        "按了什么都做不了的键算失误，按键会被锁住一小会儿。只是慢了一步（0.8 秒以内）不算失误。\n\n"
        "双方都卡住时，各按一下准备键，就会翻出两张新牌。\n\n"
        "先清空五个牌堆的人结束这一轮，然后挑走较薄的中央牌堆。某一轮开始时你只剩 15 张或更少，又先出完，"
        "你就赢了。"
    ),
    "help.ready_or_take": "准备、翻牌、拿走选中的牌堆",
    "lesson.done": "✓ 做得好",
    "lesson.play.title": "出牌",
    "lesson.play": (
        "下面是你的五个牌堆。点数比中央的牌大 1 或小 1 就能出，不看花色，按牌下面的键即可。"
        "（请先关闭拼音输入法。）\n"
        "按 [{pile1}] 把 8 出到 7 上，再接着出 9 和 10。"
    ),
    "lesson.wrap.title": "A 两头都能接",
    "lesson.wrap": "点数首尾相连：Q K A 2 3，往上往下都可以。\n把 K 出到 Q 上，再出 A，然后出 2。",
    "lesson.merge.title": "合并",
    "lesson.merge": (
        "现在没有牌能接 9。不过同点数的牌可以叠在一起，这样就能翻开下面的牌（旁边的竖条表示下面还有几张）。"
        "\n"
        "按 [{pile2}] 把两张 5 合并，再把翻开的牌出掉。"
    ),
    "lesson.gap.title": "补空位",
    "lesson.gap": (
        "任何牌都可以移到空位上，这样也能翻开新牌。按键不变：能出就出，不能出就合并或补空位。\n"
        "按 [{pile3}] 移走 K，再把翻开的牌出掉。"
    ),
    "lesson.stuck.title": "卡住了就翻牌",
    "lesson.stuck": (
        "现在双方都动不了。别乱按：按错会被锁住一小会儿。\n"
        "按 {ready}，双方各从牌库翻一张新牌。然后手要快：你有一张牌能接上。"
    ),
    "lesson.choose.title": "挑牌堆",
    "lesson.choose.again": "这堆比较厚，再试一次",
    "lesson.choose": (
        "先清空五个牌堆的人可以挑走一个中央牌堆。牌越少越好，所以要挑薄的。\n"
        "按 [{pile3}] 出掉最后一张牌，再按 [{pile5}] 选中右边那堆，按 {ready} 拿走。"
    ),
    "lesson.win.title": "获胜",
    "lesson.win": (
        "一轮轮打下去，你的牌会越来越少。剩 15 张或更少时你就没有牌库了，中央也只有一个牌堆。这时先出完，"
        "你就赢了。\n"
        "把最后三张牌出完。"
    ),
    "lesson.finished": "你赢了！斯皮特就这么简单。",
    "lesson.farewell": "可以和最简单的电脑打三轮，或者开一桌等朋友加入。",
    "lesson.close": "以后再说",
    "lesson.race.title": "抢牌",
    "lesson.race": (
        "这个游戏不分先后。下一张翻出的是 7：你的 8 能接，电脑的 6 也能接。谁按得快牌堆就归谁，"
        "慢的那张会退回去。\n"
        "按 {ready} 翻牌，一看到 7 就按 [{pile2}]。"
    ),
    "lesson.race.again": "电脑更快，再试一次",
    "lesson.first_match": "先打一场试试",
    "rules.spit": (
        "斯皮特（Spit）\n\n"
        "比手速的纸牌游戏，名字来自开局时喊的一声“Spit”。两个人，52 张牌，不分先后。先出完所有牌的人获胜。"
        "\n\n"
        "发牌：每人摆出五个牌堆，分别是 1、2、3、4、5 张，最上面一张朝上，剩下的是自己的牌库。"
        "双方准备好后，各从牌库翻一张到自己这边的中央牌堆。\n\n"
        "能多快就多快：\n"
        "- 出牌：把顶上的牌出到任意一个中央牌堆，点数要大 1 或小 1。不看花色，A 既接 K 也接 2。\n"
        "- 合并：把一堆里朝上的牌移到自己另一堆同点数的牌上。\n"
        "- 补空位：把一堆里朝上的牌移到空位。\n"
        "露出来的牌会自动翻开。\n\n"
        "卡住：双方都无牌可出、也没有有用的移动时，各按准备键再翻一次牌。如果一方的牌库空了，"
        "就只由另一方翻。\n\n"
        "一轮结束：先清空五个牌堆的人挑走一个中央牌堆，另一堆归对方。新的一手牌依次是牌库、"
        "拿到的牌堆和没出完的牌。不洗牌，除非整轮一张牌都没出。如果双方都卡住而且牌库都空了，就是僵局："
        "剩牌少的人先挑，一样多就各拿自己这边的。\n\n"
        "获胜：只剩 15 张或更少的人没有牌库，这一轮只有一个中央牌堆。先出完的人不用拿牌，整堆归对方。"
        "一张牌都不剩的人获胜。\n\n"
        "抢拍（可选）：不再由一方挑牌堆，而是双方等信号，谁先拍到哪堆就拿哪堆。先拍早的人让对方随便挑。"
    ),
    "option.rounds": "斯皮特：打完 N 轮后牌少的人获胜。",
    "option.slap": "斯皮特：每轮结束时，双方抢拍中央牌堆。",
    "game.spit.note": "斯皮特（Spit）：两人比手速的纸牌游戏，不分先后。",
    "plan.rounds": "轮数",
    "plan.rounds.note": "打完这么多轮后，牌少的人获胜。",
    "plan.slap": "抢拍",
    "plan.slap.note": "每轮结束时，看到信号再抢拍较薄的牌堆。抢早了就让对方随便挑。",
    "value.rounds": "打到底",
    "value.slap": "关",
    "game.spit": "斯皮特",
    "web.spit.goal": "斯皮特（Spit）是比手速的纸牌游戏：不分先后，先出完牌的人获胜。",
    "web.spit.take": "拿这堆",
    "web.spit.choose": "点一下较薄的那堆",
    "web.slap.how": "再点较薄的那堆",
    "slap.rule": "抢拍：每轮结束后等信号，再抢较薄的那堆。",
    "slap.wait": "等信号…",
    "slap.now": "拍！",
    "slap.keys": "[{left}] 左堆，[{right}] 右堆",
    "slap.early": "{name} 拍早了",
    "slap.taken": "{name} 先拍到",
    "slap.free_choice": "{other} 拍早了，由 {name} 挑",
    "move.merge": "{card} 并到 {onto}",
    "move.gap": "{card} 移到空位",
    "fumble.no_merge": "{card} 没有地方可移",
}
