#!/usr/bin/env python3
"""Runs twixt-mpi over a slow network, and kills a worker. See docs/scale.md.

Each rank has a network namespace of its own, whose one device is a tunnel to this program. That holds every packet
back for a while, which needs no support for delays in the kernel. Nothing leaves the namespaces made here.
"""

import argparse
import fcntl
import json
import os
import select
import signal
import struct
import subprocess
import sys
import tempfile
import threading
import time
from collections import deque
from contextlib import ExitStack
from pathlib import Path

RANKS = 3
TUNSETIFF, TUNNEL_WITHOUT_HEADER = 0x400454CA, 0x1001
INSIDE = "TWIXT_IN_NAMESPACE"


def address(rank):
    return f"10.0.0.{rank + 1}"


def inside(holder, script):
    subprocess.run(["nsenter", "-t", str(holder), "-n", "-u", "sh", "-ec", script], check=True)


class Network:
    def __init__(self, stack):
        self.delay = 0
        self.packets = [0] * RANKS  # delivered
        self.holders = [os.getpid()]
        self.tunnels = [os.open("/dev/net/tun", os.O_RDWR) for _ in range(RANKS)]
        for rank, tunnel in enumerate(self.tunnels):
            device = f"tun{rank}"
            fcntl.ioctl(tunnel, TUNSETIFF, struct.pack("16sH22x", device.encode(), TUNNEL_WITHOUT_HEADER))
            if rank > 0:
                hold = ["unshare", "-n", "-u", "sh", "-c", "echo && read -r line"]
                holder = stack.enter_context(subprocess.Popen(hold, stdin=subprocess.PIPE, stdout=subprocess.PIPE))
                holder.stdout.readline()
                self.holders.append(holder.pid)
                os.open(f"/proc/{holder.pid}/ns/net", os.O_RDONLY)  # its tunnel must last as long as the relay
                subprocess.run(["ip", "link", "set", device, "netns", str(holder.pid)], check=True)
            up = f"ip addr add {address(rank)}/24 dev {device}; ip link set {device} up; ip link set lo up"
            inside(self.holders[rank], f"hostname rank{rank}; {up}")
        threading.Thread(target=self.relay, daemon=True).start()

    def relay(self):
        under_way = deque()
        while True:
            wait = max(0, under_way[0][0] - time.monotonic()) if under_way else None
            for tunnel in select.select(self.tunnels, [], [], wait)[0]:
                packet = os.read(tunnel, 65536)
                if packet[0] >> 4 == 4 and 1 <= packet[19] <= RANKS:
                    under_way.append((time.monotonic() + self.delay, packet[19] - 1, packet))
            while under_way and under_way[0][0] <= time.monotonic():
                _, rank, packet = under_way.popleft()
                os.write(self.tunnels[rank], packet)
                self.packets[rank] += 1

    def mpirun(self, folder, command):
        """Each rank leaves its process number in the folder."""
        agent = folder / "agent"  # stands in for ssh
        places = "".join(f"{address(rank)}) pid={pid};; " for rank, pid in enumerate(self.holders))
        agent.write_text(f'#!/bin/sh\ncase $1 in {places}esac\nshift\nexec nsenter -t "$pid" -n -u sh -c "$*"\n')
        agent.chmod(0o700)
        settings = {"plm_rsh_agent": agent, "plm_rsh_no_tree_spawn": 1, "pml": "ob1", "btl": "self,tcp"}
        settings |= {"orte_tmpdir_base": folder, "rtc": "^hwloc"}
        words = ["mpirun", "--allow-run-as-root", "--quiet", "--bind-to", "none"]
        words += ["--host", ",".join(map(address, range(RANKS)))]
        words += [word for name, value in settings.items() for word in ("--mca", name, str(value))]
        words += ["sh", "-c", 'echo $$ >"$0/rank-$OMPI_COMM_WORLD_RANK" && exec "$@"', folder, *command]
        return subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)


def values_in(answer):
    return {hole: move["value"] for hole, move in answer["moves"].items()}


def check(network, folder, programs, board):
    question = ["openings", board, "--json", "--quiet"]
    alone = json.loads(subprocess.check_output([programs / "twixt", *question, "--threads", "1"]))
    print(f"one thread: {alone['nodes']} nodes, {alone['seconds']:.1f} s")

    def finish(title, *flags):
        before = list(network.packets)
        run = network.mpirun(folder, [programs / "twixt-mpi", *question, *flags])
        answer = json.loads(run.communicate()[0])
        assert run.returncode == 0 and values_in(answer) == values_in(alone)
        assert all(now > then for now, then in zip(network.packets, before, strict=True))
        print(f"{title}: {answer['nodes']} nodes, {answer['seconds']:.1f} s", flush=True)

    for milliseconds in 0, 20, 1:
        network.delay = milliseconds / 1000
        finish(f"{milliseconds} ms each way")

    flags = ["--checkpoint", folder / "run", "--proof", folder / "proof.twp"]
    doomed = network.mpirun(folder, [programs / "twixt-mpi", *question, *flags])
    while not any(journal.stat().st_size > 5000 for journal in folder.glob("run/*.journal")):
        assert doomed.poll() is None, "the run ended before a worker could be killed; choose a larger board"
        time.sleep(0.01)
    os.kill(int((folder / "rank-2").read_text()), signal.SIGKILL)
    doomed.communicate()
    assert doomed.returncode != 0
    finish("resumed after a worker was killed", *flags)
    subprocess.run([programs / "twixt-check", folder / "proof.twp"], check=True, stdout=subprocess.DEVNULL)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board", nargs="?", default="10x10 standard")
    parser.add_argument("--bin", type=Path, default=Path(__file__).parents[2] / "build/bin")
    options = parser.parse_args()
    if INSIDE not in os.environ:
        os.execvpe("unshare", ["unshare", "-r", "-n", "-u", sys.executable, *sys.argv], os.environ | {INSIDE: "1"})
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        check(Network(stack), folder, options.bin.resolve(), options.board)


if __name__ == "__main__":
    main()
