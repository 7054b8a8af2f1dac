"""What the simulated players did and were told, kept apart from anything that the product stores."""

import time
from collections import Counter, defaultdict


class Record:
    def __init__(self):
        self.matches = set()
        self.entries = {}
        """By match and `seq`, as first shown to anyone."""
        self.acknowledged, self.refused = {}, {}
        """By match and command id: the command, and the code of its refusal."""
        self.ratings = set()
        self.first_sent = {}
        """By match and turn, when its player first tried to take it."""
        self.sat_out = set()
        """The matches and turns that a player let run out on purpose."""
        self.outages = []
        """The spans in which an injected fault is known to have stopped all play."""
        self.waits = []
        """When each acknowledged command was first sent, and when it was answered."""
        self.moves = Counter()
        self.findings = defaultdict(list)

    def shown(self, entry):
        first = self.entries.setdefault((entry.match, entry.seq), entry)
        if (first.event, first.id) != (entry.event, entry.id):
            self.findings["lost"].append(f"players were shown both {first} and {entry}")

    def answered(self, command, code, sent, kind):
        if code:
            self.refused[command.match, command.id] = code
        else:
            self.acknowledged[command.match, command.id] = command
            self.waits.append((sent, time.time()))
            self.moves[kind] += 1

    def longest_wait(self, since, until):
        """Of the commands that were in flight at some time in that span."""
        return max((end - sent for sent, end in self.waits if end >= since and sent <= until), default=0)
