from companion.table.game.mending import Correction


def correction(table, number, move=None, **more):
    """Of the move that has this number now. With no `move`, it was the next player's throw."""
    return Correction(table.match.number, number, table.match.moves[number - 1].text, move, **more)
