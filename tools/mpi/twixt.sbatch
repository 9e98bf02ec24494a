#!/usr/bin/env bash
# Runs twixt-mpi under Slurm, and goes back into the queue until the answer is there:
#
#   sbatch --ntasks 65 twixt.sbatch openings 11x11 pp --checkpoint run-11x11 --json
#
# TWIXT_MPI names the program, if it is not on the PATH. TWIXT_RESTARTS bounds the restarts (default: 100).
#SBATCH --job-name=twixt
#SBATCH --ntasks=65
#SBATCH --cpus-per-task=1
#SBATCH --mem-per-cpu=2400M
#SBATCH --time=12:00:00
#SBATCH --requeue
#SBATCH --signal=B:USR1@120
#SBATCH --open-mode=append
#SBATCH --output=twixt-%j.out
#SBATCH --error=twixt-%j.err
set -u

if [[ " $* " != *" --checkpoint"[\ =]* ]]; then
  echo "twixt.sbatch: give --checkpoint DIR, or every restart would begin again" >&2
  exit 2
fi

# Slurm sends USR1 two minutes before the time is up.
time_is_up=false
trap 'time_is_up=true; kill -TERM $(jobs -p)' USR1

cores=${SLURM_CPUS_PER_TASK:-1}
mpirun -n "$SLURM_NTASKS" --map-by "slot:PE=$cores" "${TWIXT_MPI:-twixt-mpi}" "$@" --threads "$cores" &
run=$!
wait "$run"
status=$?
if $time_is_up; then
  # The signal ended the wait, not the run, which must let go of the checkpoint first.
  wait "$run"
else
  # An answer, bad input, or a limit that the user set: another run would end the same way.
  case $status in 0 | 2 | 3) exit "$status" ;; esac
fi

if ((${SLURM_RESTART_COUNT:-0} >= ${TWIXT_RESTARTS:-100})); then
  echo "twixt.sbatch: giving up after ${SLURM_RESTART_COUNT:-0} restarts" >&2
  exit "$status"
fi
scontrol requeue "$SLURM_JOB_ID"
