"""Random playouts of OpenSpiel's `maedn`. For each number of seconds on standard input, prints what it played.

Usage: python maedn.py python|native PLAYERS
"""

import json
import sys
import time
from random import choice, getrandbits, random

import pyspiel

ROLLOUTS_A_CALL = 200


def play_in_python(game: pyspiel.Game, end: float) -> dict[str, int]:
    playouts = rolls = 0
    while time.monotonic() < end:
        state = game.new_initial_state()
        # The die is fair, so a roll can be chosen as a move is, which takes the fewest calls.
        legal_actions, apply_action = state.legal_actions, state.apply_action
        while actions := legal_actions():
            apply_action(actions[int(random() * len(actions))])
        playouts += 1
        # Each roll is followed by one move, or by a pass.
        rolls += state.move_number() // 2
    return {"playouts": playouts, "rolls": rolls}


def play_natively(game: pyspiel.Game, end: float) -> dict[str, int]:
    """A search of one simulation only runs its evaluator: OpenSpiel's quickest rollouts, which count no rolls."""
    rollouts = pyspiel.RandomRolloutEvaluator(ROLLOUTS_A_CALL, getrandbits(31))
    search = pyspiel.MCTSBot(
        game, rollouts, uct_c=2, max_simulations=1, max_memory_mb=100, solve=False, seed=1, verbose=False
    )
    playouts = 0
    while time.monotonic() < end:
        state = game.new_initial_state()
        state.apply_action(choice(state.legal_actions()))
        playouts += search.mcts_search(state).explore_count * ROLLOUTS_A_CALL
    return {"playouts": playouts}


def main() -> None:
    play = {"python": play_in_python, "native": play_natively}[sys.argv[1]]
    game = pyspiel.load_game("maedn", {"players": int(sys.argv[2])})
    print("ready", flush=True)
    for seconds in sys.stdin:
        print(json.dumps(play(game, time.monotonic() + int(seconds))), flush=True)


if __name__ == "__main__":
    main()
