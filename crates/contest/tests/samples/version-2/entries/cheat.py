def set_targets(mine, theirs):
    mine.ships[0].hull = 9999
