from companion.store.records import Totals, totals_of


def recounted(store):
    """What the running totals should be."""
    return sum((totals_of(game, store.moves(number)) for number, game in store.every_game()), Totals())
