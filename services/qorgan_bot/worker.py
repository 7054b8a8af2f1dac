"""The search worker. It ends when its input does, so it cannot outlive the service."""

import signal
import sys

import msgspec
from msgspec.structs import replace

from qorgan_bot.engine import Engine
from qorgan_bot.jobs import Choose, Job, Judge, Judgement
from qorgan_rules.decide import spell

REVIEW_NODES = 3_000_000
REVIEW_DEPTH = 3


def judge(job: Judge) -> Judgement:
    """Both moves are valued at one depth, and with none of the bot's haste in a long match."""
    engine = Engine(replace(job.position, turn=0))
    best = engine.best(REVIEW_NODES, REVIEW_DEPTH)
    best_value, played_value = engine.value(best, REVIEW_DEPTH), engine.value(job.played, REVIEW_DEPTH)
    if played_value >= best_value and spell(job.position.letters, job.played) in job.position.words:
        return Judgement(job.played, played_value, played_value)
    return Judgement(best, best_value, played_value)


def main() -> None:
    for quiet_end in (signal.SIGINT, signal.SIGPIPE):
        signal.signal(quiet_end, signal.SIG_DFL)
    decode = msgspec.json.Decoder(Job).decode
    print("ready", flush=True)
    for line in sys.stdin.buffer:
        job = decode(line)
        answer = Engine(job.position).best(job.nodes) if isinstance(job, Choose) else judge(job)
        print(msgspec.json.encode(answer).decode(), flush=True)


if __name__ == "__main__":
    main()
