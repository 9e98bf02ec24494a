"""Improves the model that orders the search, by learning from searches that use it. See docs/model.md."""

import argparse
import os
import queue
import subprocess
import threading
import time
from pathlib import Path

import torch

import native
import weights
from learner import Learner

WARM_UP_STEPS = 200
SECONDS_BETWEEN_SAVES = 30


def collect(command: list[str], chunks: queue.Queue[bytes]) -> None:
    """The player ends at its first write after this process does."""
    with subprocess.Popen(command, stdout=subprocess.PIPE) as player:
        assert player.stdout is not None
        while size := player.stdout.read(8):
            chunks.put(player.stdout.read(int.from_bytes(size, "little")))


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("weights", type=Path, help="to start from, or random ones if missing; replaced as they improve")
    parser.add_argument("--bin", type=Path, default="build/bin", help="where the target `training` was built")
    parser.add_argument("--players", type=int, default=max(1, (os.cpu_count() or 1) - 1), help="how many search")
    parser.add_argument("--seconds", type=float, default=3600, help="how long to train")
    parser.add_argument("--rates", type=float, nargs=2, default=(0.002, 0), help="of learning, first and last")
    parser.add_argument("--cells", type=int, default=6144, help="in a batch")
    parser.add_argument("--examples", type=int, default=600_000, help="to keep, at about 4 KB each")
    parser.add_argument("--reuse", type=float, default=12, help="the most draws for each new example")
    parser.add_argument("--seed", type=int, default=1, help="give each run another")
    return parser.parse_args()


def main() -> None:
    options = arguments()
    start = time.monotonic()
    torch.set_num_threads(1)  # the players have the other cores
    native.load(options.bin / "twixt-train-native.so")
    learner = Learner(weights.read(options.weights) if options.weights.exists() else weights.fresh(options.seed))
    learner.save(options.weights)
    chunks: queue.Queue[bytes] = queue.Queue(100)
    for number in range(options.players):
        command = [str(options.bin / "twixt-self-play"), str(options.weights), str(1000 * options.seed + number)]
        threading.Thread(target=collect, args=(command, chunks), daemon=True).start()
    replay = native.Replay(options.examples, options.seed)
    steps, saved_steps, next_save = 0, 0, 0.0
    while (seconds := time.monotonic() - start) < options.seconds:
        # The examples of one game are much alike, so learning starts only after many.
        while not chunks.empty() or replay.added < options.examples / 10 + replay.drawn / options.reuse:
            replay.add(chunks.get(timeout=600))
        batch = replay.draw(options.cells)
        if steps == 0:
            learner.check_layers(batch)
        rate = options.rates[0] + (options.rates[1] - options.rates[0]) * seconds / options.seconds
        steps += 1
        learner.step(batch, rate * min(1, steps / WARM_UP_STEPS))
        if seconds >= next_save:
            learner.save(options.weights)
            means = (learner.losses / (steps - saved_steps)).tolist()
            losses = " /".join("".join(f" {loss:.3f}" for loss in stage) for stage in means)
            print(f"{seconds:.0f} s, {replay.added} examples, {replay.drawn} draws; losses{losses}", flush=True)
            learner.losses.zero_()
            saved_steps, next_save = steps, seconds + SECONDS_BETWEEN_SAVES
    learner.save(options.weights)


if __name__ == "__main__":
    main()
