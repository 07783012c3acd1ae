"""Mud Pig: its table, help and rules."""

from typing import Final

WORDS: Final = {
    "colour.R": "红色",
    "colour.Y": "黄色",
    "colour.G": "绿色",
    "card.R": "红色",
    "card.Y": "黄色",
    "card.G": "绿色",
    "card.RP": "红猪",
    "card.YP": "黄猪",
    "card.GP": "绿猪",
    "card.BP": "黑猪",
    "caption.RP": "停一回合",
    "caption.YP": "连出两张",
    "caption.GP": "抽走一张",
    "caption.BP": "万能牌",
    "effect.RP": "下家停一回合",
    "effect.YP": "下家要连出两张牌",
    "effect.GP": "你指定一个人，随机弃掉一张牌",
    "effect.BP": "什么都能接，由你指定颜色",
    "pig.goal": "轮流出同样颜色的牌。先出完的人获胜。",
    "pig.example": "红色接红色：按牌下面的键出牌，比如 {key}。",
    "pig.mode_classic": "经典模式：每人只有四张牌，很快，看运气。（完整模式要打完整副牌。）",
    "pig.mode_full": "完整模式：打完全部 14 张牌，要靠技巧。（经典模式只打四张。）",
    "pig.order_clockwise": "共 {hands} 局，按座位顺序出牌。",
    "pig.order_fewest-last": "共 {hands} 局。牌多的人先出，但只剩一张的人最先。",
    "pig.hand_of": "第 {hand} 局，共 {hands} 局",
    "pig.decider": "第 {hand} 局：{hands} 局打平，加赛",
    "pig.to_go": "剩 {count} 张",
    "pig.won": "赢 {count} 局",
    "pig.deck": "牌库 {count}",
    "pig.your_turn": "轮到你",
    "pig.turn": "出牌中",
    "pig.next": "下家",
    "pig.follow": "要跟的颜色",
    "pig.lead": "可以出任意一张牌",
    "pig.afresh": "有人没牌可跟，所以由 {name} 重新出牌。",
    "pig.snatching": "绿猪正在抽走 {name} 的一张牌…",
    "pig.you_owe": "{by} 出了黄猪：\n你要出两张牌\n这是第 {number} 张",
    "pig.owes": "{by} 出了黄猪：\n{name} 要出两张牌\n这是第 {number} 张",
    "pig.takes_hand": "{name} 赢了这一局",
    "pig.pass_to": "请交给 {name}，然后按 {key}",
    "pig.waiting_for": "等待 {name} 出牌",
    "pig.press": "轮到你了：按 {keys}",
    "pig.name_colour": "指定颜色：按 1、2 或 3（r、y、g 也行）。退格键收回。",
    "pig.pick_target": "让谁弃一张牌？按座位号，或按退格键收回。",
    "pig.discard_classic": "你没牌可跟：选一张牌弃掉",
    "pig.discard_full": "你没牌可跟：选一张牌放到牌库底下",
    "slip.not_your_turn": "还没轮到你",
    "slip.not_a_card": "请按 {keys} 或 1 到 4 选牌",
    "slip.empty_slot": "那个位置没有牌",
    "slip.still_drawing": "新牌马上就到",
    "slip.wrong_colour": "能跟就必须跟：请出{colour}的牌或黑猪",
    "slip.not_a_colour": "红色按 1，黄色按 2，绿色按 3",
    "slip.not_a_target": "请按另一位玩家的座位号",
    "log.play": "{name} 出了",
    "log.discard": "{name} 没牌可跟，弃了一张",
    "log.snatched": "{name} 被绿猪抽走一张",
    "log.snatched_known": "{name} 被抽走了",
    "log.skipped": "{name} 停一回合",
    "log.won": "{name} 出完了！",
    "log.named": "  并指定",
    "log.aimed": "  并指定 {name}",
    "help.pig_turn": (
        "先出完牌的人获胜。轮到你时，出一张指定颜色的牌或者黑猪：按 {keys} 或 1 到 4，也可以用鼠标点。"
        "能跟就必须跟；没牌可跟时，同样的键用来弃牌，别人看不到你弃了什么。"
    ),
    "help.pig_more": (
        "黄猪和绿猪其实是在帮对方减牌，最好留给落后的人。如果有人没跟上你的牌，而再轮到你时它还在最上面，"
        "你就可以出任意一张。\n\n"
        "经典模式：只用最初的四张牌，弃掉的牌进弃牌堆，不再回来。\n"
        "完整模式：手牌从自己的牌库补满，弃掉的牌放回牌库底下。"
    ),
    "rules.mudpig": (
        "谁是泥巴猪\n\n"
        "二到六人轮流出牌，先出完的人赢得这一局。\n\n"
        "每人有自己的 14 张牌：红、黄、绿各有三张普通牌和一只猪，另有两只黑猪。每人先摸四张作手牌。\n\n"
        "第一个人可以出任意一张。之后每人都必须跟同样的颜色，或者出黑猪。没牌可跟就弃一张牌，不给别人看。\n"
        "- 红猪：下家停一回合。\n"
        "- 黄猪：下家要出两张牌，哪一张出不了就改为弃一张，回合结束。\n"
        "- 绿猪：出牌的人指定一位玩家，随机弃掉一张牌。\n"
        "- 黑猪：什么都能接，由出牌的人指定颜色。\n"
        "再次轮到最上面那张牌的主人时，如果有人没跟上，就由这个人重新出牌。\n\n"
        "经典模式：只用摸到的四张牌，弃掉的牌进弃牌堆，不再回来。有几个人就打几局。\n"
        "完整模式：手牌从牌库补满，弃掉的牌放到牌库底下。一局定胜负。\n"
        "赢的局数最多的人获胜，打平就加赛。每局剩牌最多的人是这一局的泥巴猪。"
        "整场的泥巴猪是赢的局数最少的人；一样少就看谁当泥巴猪的局数多，再看谁各局剩的牌加起来多。\n\n"
        "“牌少后出”的顺序：每一圈里，只剩一张牌的人最先出，其余的人按牌从多到少依次出。"
    ),
    "option.players": "泥巴猪：2 到 6 个座位，包括电脑。",
    "option.bots": "泥巴猪：交给电脑的座位数。",
    "option.mode": "泥巴猪：每人四张，或打完整副牌。",
    "option.order": "泥巴猪：出牌顺序。",
    "option.hands": "泥巴猪：一场打几局。",
    "game.mudpig.note": "二到六人轮流跟颜色出牌。想比技巧，请选完整模式。",
    "plan.players": "人数",
    "plan.players.note": "座位总数，包括电脑。",
    "plan.bots": "电脑玩家",
    "plan.bots.note": "其中几个座位交给电脑。",
    "plan.mode": "模式",
    "plan.mode.note": "经典模式每人四张牌，很快，看运气。完整模式要打完整副牌，靠技巧。",
    "plan.order": "顺序",
    "plan.order.note": "牌少后出：牌多的人先出，但只剩一张的人最先。",
    "plan.hands": "局数",
    "plan.hands.note": "默认经典模式有几个人打几局，完整模式打一局。",
    "value.hands": "默认",
    "value.classic": "经典（靠运气）",
    "value.full": "完整（靠技巧）",
    "value.clockwise": "按座位",
    "value.fewest-last": "牌少后出",
    "game.mudpig": "谁是泥巴猪",
    "game.mudpig.short": "泥巴猪",
    "figure.hands_won": "赢的局数",
    "figure.cards_played": "出牌张数",
    "figure.pigs_played": "猪牌",
    "figure.discards": "弃牌张数",
    "web.pig.lesson": "点一下同样颜色的牌就能出。每张猪牌的作用都写在牌上。",
    "web.pig.card": "第 {number} 张，{card}",
    "pig.away": "掉线",
    "pig.length": "共 {count} 局",
    "pig.hand_pig": "{names} 是这一局的泥巴猪！",
    "pig.hand_pigs": "{names} 都是这一局的泥巴猪！",
    "pig.match_pig": "{names} 是整场的泥巴猪！",
    "pig.match_pigs": "{names} 都是整场的泥巴猪！",
    "pig.ground_hands": "赢的局数最少。",
    "pig.ground_muddied": "当泥巴猪的局数最多。",
    "pig.ground_left": "各局剩的牌加起来最多。",
    "pig.reason_out": "最先出完了牌",
    "pig.reason_hands": "赢的局数最多：{hands} 局里赢了 {won} 局",
    "web.pig.follow": "轮到你：跟 {colour}",
    "web.pig.lead": "轮到你：随便出一张",
    "web.pig.cannot": "轮到你：你没有 {colour}",
    "web.pig.classic": "点一张牌弃掉",
    "web.pig.full": "点一张牌放到牌库底下",
    "web.pig.twice": "黄猪：连出两张，这是第 {number} 张",
    "web.pig.colour": "指定颜色",
    "web.pig.target": "让谁弃一张牌？",
    "web.pig.take_back": "收回",
    "heading.RP": "红猪",
    "heading.YP": "黄猪",
    "heading.GP": "绿猪",
    "heading.BP": "黑猪",
    "room.last_places": "泥巴猪",
}
