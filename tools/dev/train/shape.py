"""The network's dimensions and scales. They repeat solver/model/shape.hpp, weights.hpp and input.cpp."""

WIDTH = 32
HIDDEN = 3 * WIDTH
STAGES = 3
STAGE_BLOCKS = 4
BLOCKS = STAGES * STAGE_BLOCKS
LOGIT_SCALE = 2
SUM_SCALE = 1 / 32

KNIGHT_STEPS = ((-2, 1), (2, 1), (-1, 2), (1, 2), (2, -1), (-2, -1), (1, -2), (-1, -2))
NEAREST = ((-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1), (0, -2), (-2, 0), (2, 0), (0, 2))
# Each tap's group of channels, and its step.
TAPS = [(group, step) for group, steps in enumerate((KNIGHT_STEPS, KNIGHT_STEPS, NEAREST)) for step in ((0, 0), *steps)]

# The features in the order of the table, with their numbers of values. Those of an outlook come once for each role.
OUTLOOK = {"margin": 16, "slack": 8, "needed 0": 9, "needed 1": 9, "flow": 16, "cut": 8}
OUTLOOK |= {"steps 0": 16, "steps 1": 16, "ready 0": 16, "ready 1": 16, "way 0": 6, "way 1": 6}
FEATURES: dict[tuple[str, int | None], int] = {("content", None): 10, ("hints", None): 9}
FEATURES |= {(name, role): values for role in (0, 1) for name, values in OUTLOOK.items()}
FEATURES |= {("kind", None): 12, ("chain", 0): 10, ("chain", 1): 10, ("live", None): 8}
ROWS = [(name, role, value) for (name, role), values in FEATURES.items() for value in range(values)]

STATE_SCALE = 1024
BYTE_SCALE = 32
BYTE_ZERO = 64
MOST_BYTE = 127
MATRIX_SCALE = 128
TAP_SCALE = 2048
MIX_SCALE = 256
