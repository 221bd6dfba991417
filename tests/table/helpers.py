def safe_cells(table):
    """Peeks at the hidden board, as no player can."""
    return [cell for cell in table.position.eligible if cell not in table._dealt.board]


def win(table, stake=10, picks=1, **options):
    table.start(stake, **options)
    for _ in range(picks):
        assert table.reveal(safe_cells(table)[0])
    return table.bank()


def lose(table, stake=10):
    table.start(stake)
    assert table.reveal(next(iter(table._dealt.board))) is False
    return table.history(1)[0]
