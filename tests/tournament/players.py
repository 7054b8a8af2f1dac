"""Everyone who takes part: the three levels, and two plain programs to measure them against."""

import numpy as np

from qorgan_bot.engine import Engine
from qorgan_bot.jobs import HARD_NODES
from qorgan_bot.levels import Levels
from qorgan_bot.position import PASS
from qorgan_rules.cells import CELLS, FULL, capture, protected
from qorgan_rules.moves import Ways

BASELINE_MOVES = 40
WON = 1000


def count(masks):
    return np.bitwise_count(masks).astype(np.int32)


def greedy(position):
    """Most cells now."""
    ways = Ways(position.letters, position.words)
    legal = ways.legal(position.theirs)
    if not len(legal):
        return PASS
    mine, theirs = capture(position.mine, position.theirs, ways.masks[legal])
    return ways.cells(legal[np.argmax(count(mine) - count(theirs))])


def plain_value(mine, theirs):
    value = count(mine) - count(theirs) + 1.5 * (count(protected(mine)) - count(protected(theirs)))
    return np.where(mine | theirs == FULL, np.where(2 * count(mine) > CELLS, WON, -WON), value)


def baseline(position):
    """Of its 40 best moves by `plain_value`, the one whose best reply leaves it best off."""
    if position.wins_by_passing:
        return PASS
    ways = Ways(position.letters, position.words)
    moves = ways.merged(ways.legal(position.theirs), position.mine)
    if not len(moves):
        return PASS
    values = plain_value(*capture(position.mine, position.theirs, ways.masks[moves]))

    def after_best_reply(place):
        mine, theirs = capture(position.mine, position.theirs, int(ways.masks[moves[place]]))
        replies = ways.legal(mine)
        replies = replies[ways.word_of[replies] != ways.word_of[moves[place]]]
        if mine | theirs == FULL or not len(replies):
            return values[place]
        return -plain_value(*capture(theirs, mine, ways.masks[replies])).max()

    return ways.cells(moves[max(np.argsort(-values, kind="stable")[:BASELINE_MOVES], key=after_best_reply)])


def entrants(lexicon):
    """By name, a function from a match's state to a move."""
    levels = Levels(lexicon)
    position = levels.everything.position
    return {
        "easy": levels.easy,
        "medium": levels.medium,
        "hard": lambda state: Engine(position(state)).best(HARD_NODES),
        "greedy": lambda state: greedy(position(state)),
        "baseline": lambda state: baseline(position(state)),
    }
